"""Steps 4 and 5 with the learned trees: find the predicates, attach their arguments, and bound them."""

from collections import defaultdict

import numpy as np

from kgbuild.extraction.srdf import candidates
from kgbuild.extraction.srdf.features import link_features, predicate_features, rival_features, start_features
from kgbuild.extraction.srdf.forest import Forest
from kgbuild.extraction.srdf.frames import Argument, Frame, Link
from kgbuild.extraction.srdf.table import Flags, Indices, Table
from kgbuild.extraction.srdf.words import Kind

# Chosen on the dev sets.
_PREDICATE_FLOOR = 0.42
_CLAUSE_LIKELIHOOD = 0.6
_LINK_FLOORS = {Link.SUBJECT: 0.2, Link.OBJECT: 0.3, Link.QUALIFIER: 0.45}
_CONJUNCT_FLOOR = 0.4
_DOUBT_FLOOR, _PRESENT_DOUBT_FLOOR = 0.3, 0.85
SECOND_LOOK = 0.97
_LEAST = 0.08


Offer = tuple[float, int, Link]
"""The chance that a word has a role."""


def attach(t: Table, forests: dict[str, Forest], relations: Flags, labels: Indices) -> list[Frame]:
    """Frames whose positions count through the whole table."""
    frames = _predicates(t, forests, relations)
    for index, offers in _offers(t, forests, frames, labels).items():
        _choose(t, frames[index], sorted(offers, reverse=True))
    for frame in frames:
        if t.kind[frame.predicate] != Kind.VERB:
            frame.objects = [Argument(frame.predicate, frame.predicate)]
    _bound(t, frames, forests["start"])
    return frames


def _predicates(t: Table, forests: dict[str, Forest], relations: Flags) -> list[Frame]:
    p = candidates.predicates(t)
    features = predicate_features(t, p, relations).values
    likelihood = forests["predicate"].probabilities(features)[:, 1]
    likelihood = np.maximum(likelihood, _CLAUSE_LIKELIHOOD * _heads_clause(t)[p])
    chosen = likelihood > _PREDICATE_FLOOR
    # News uses the present tense for plans, and most other text for facts.
    ends_in_present = (t.last == t.end - 1) & ~t.past[t.last]
    floors = np.where(ends_in_present, _PRESENT_DOUBT_FLOOR, _DOUBT_FLOOR)
    doubts = forests["doubt"].probabilities(features[chosen])[:, 1] > floors[p[chosen]]
    found = zip(p[chosen].tolist(), likelihood[chosen].tolist(), doubts.tolist(), strict=True)
    return [Frame(predicate, [], [], [], probability, doubt) for predicate, probability, doubt in found]


def _offers(
    t: Table, forests: dict[str, Forest], frames: list[Frame], labels: Indices
) -> dict[int, list[Offer]]:
    predicates = np.array([frame.predicate for frame in frames], dtype=np.intp)
    owner, a = candidates.links(t, predicates)
    first = link_features(t, predicates[owner], a, labels, np.zeros_like(t.is_verb))
    chances = forests["link"].probabilities(first.values)
    likely = chances[:, Link.NONE] < SECOND_LOOK
    owner, a, chances = owner[likely], a[likely], chances[likely]
    p = predicates[owner]
    second = rival_features(t, first[likely], p, a, chances)
    roles = (chances + forests["rival"].probabilities(second.values))[:, 1:] / 2
    # A noun with a case particle, right before a verb, belongs to it in some role.
    has_case = (t.nominative | t.accusative | t.oblique) & ~t.is_conjunct
    certain = (a == p - 1) & has_case[a] & t.is_verb[p]
    roles[certain] /= roles[certain].sum(axis=1, keepdims=True)
    row, role = np.nonzero(roles > _LEAST)
    offers = defaultdict(list)
    columns = (owner[row], roles[row, role], a[row], role + 1)
    for index, chance, word, link in zip(*(column.tolist() for column in columns), strict=True):
        offers[index].append((chance, word, Link(link)))
    return offers


def _heads_clause(t: Table) -> Flags:
    """Verbs that end a sentence, or that stand right after their subject or object and modify no noun."""
    has_argument = (
        (t.nominative | t.accusative | t.topic)[t.previous] & ~t.adnominal & t.has("marker", "")[t.last]
    )
    heads: Flags = t.is_verb & (has_argument | (t.last == t.end - 1))
    return heads


def _choose(t: Table, frame: Frame, offers: list[Offer]) -> None:
    """Take the likeliest links first. A word has one role. Only a list has two subjects or objects."""
    if t.kind[frame.predicate] != Kind.VERB:  # a copula's noun is its object
        offers = [offer for offer in offers if offer[2] != Link.OBJECT]
    roles, taken = frame.roles, set()
    for chance, word, link in offers:
        if word in taken:
            continue
        floor = _LINK_FLOORS[link]
        if link != Link.QUALIFIER and roles[link]:
            if t.is_conjunct[min(word, roles[link][0].head)]:
                floor = _CONJUNCT_FLOOR
            elif link == Link.SUBJECT and word == frame.predicate - 1:
                link = Link.QUALIFIER  # 코끼리는 코가 길다: a second subject
            else:
                continue
        if chance > floor:
            taken.add(word)
            roles[link].append(Argument(word, word))
    for link in (Link.SUBJECT, Link.OBJECT):
        best = max((chance for chance, _, role in offers if role == link), default=0)
        frame.probability *= best if roles[link] else 1 - best
    for filled in roles.values():
        filled.sort(key=lambda argument: argument.head)


def bounds_to_weigh(frames: list[Frame]) -> tuple[list[Argument], Indices]:
    """Each argument, and a column of its head, predicate, subject, link, and the earliest it may start."""
    arguments, rows = [], []
    for frame in frames:
        subject = frame.subjects[-1].head if frame.subjects else -9
        heads = [argument.head for argument in frame.arguments]
        for link, argument in frame.links:
            arguments.append(argument)
            earliest = max([head + 1 for head in heads if head < argument.head], default=0)
            rows.append((argument.head, frame.predicate, subject, link, earliest))
    return arguments, np.array(rows, dtype=np.intp).reshape(-1, 5).T


def _bound(t: Table, frames: list[Frame], forest: Forest) -> None:
    arguments, (heads, p, subjects, links, earliest) = bounds_to_weigh(frames)
    owner, start = candidates.starts(t, heads, p, earliest)
    scores = forest.scores(
        start_features(t, heads[owner], start, p[owner], subjects[owner], links[owner]).values
    )
    order = np.lexsort((-scores[:, 0], owner))
    firsts = order[np.searchsorted(owner, np.arange(len(arguments)))]
    for argument, first in zip(arguments, start[firsts].tolist(), strict=True):
        argument.start = first
