"""Steps 4 and 5 with the learned trees: find the predicates, attach their arguments, and bound them."""

from itertools import groupby
from operator import itemgetter

import numpy as np

from kgbuild.extraction.srdf import candidates
from kgbuild.extraction.srdf.features import (
    Flags,
    Indices,
    Table,
    link_features,
    predicate_features,
    rival_features,
    start_features,
)
from kgbuild.extraction.srdf.forest import Forest
from kgbuild.extraction.srdf.frames import Argument, Frame, Link
from kgbuild.extraction.srdf.words import Kind

# Chosen on the dev sets.
_PREDICATE_FLOOR = 0.42
_CLAUSE_LIKELIHOOD = 0.6
_LINK_FLOORS = {Link.SUBJECT: 0.2, Link.OBJECT: 0.3, Link.QUALIFIER: 0.45}
_CONJUNCT_FLOOR = 0.4
_DOUBT_FLOOR = 0.3
SECOND_LOOK = 0.97
_LEAST = 0.08


def attach(t: Table, forests: dict[str, Forest], relations: Flags, labels: Indices) -> list[Frame]:
    """Frames whose positions count through the whole table."""
    p = candidates.predicates(t)
    features = predicate_features(t, p, relations).values
    likelihood = forests["predicate"].probabilities(features)[:, 1]
    likelihood = np.maximum(likelihood, _CLAUSE_LIKELIHOOD * _heads_clause(t)[p])
    chosen = likelihood > _PREDICATE_FLOOR
    doubts = forests["doubt"].probabilities(features[chosen])[:, 1] > _DOUBT_FLOOR
    p = p[chosen]
    frames = [
        Frame(predicate, [], [], [], probability, doubt)
        for predicate, probability, doubt in zip(
            p.tolist(), likelihood[chosen].tolist(), doubts.tolist(), strict=True
        )
    ]
    owner, a = candidates.links(t, p)
    first = link_features(t, p[owner], a, labels, np.zeros_like(relations))
    chances = forests["link"].probabilities(first.values)
    likely = chances[:, Link.NONE] < SECOND_LOOK
    owner, a = owner[likely], a[likely]
    second = rival_features(t, first[likely], p[owner], a, chances[likely])
    chances = (chances[likely] + forests["rival"].probabilities(second.values)) / 2
    # A noun with a case particle, right before a verb, belongs to it in some role.
    bound = (
        (a == p[owner] - 1)
        & (t.nominative | t.accusative | t.oblique)[a]
        & ~t.is_conjunct[a]
        & t.is_verb[p[owner]]
    )
    chances[bound, 1:] /= chances[bound, 1:].sum(axis=1, keepdims=True)
    row, link = np.nonzero(chances[:, 1:] > _LEAST)
    offers = zip(
        owner[row].tolist(),
        chances[row, link + 1].tolist(),
        a[row].tolist(),
        (link + 1).tolist(),
        strict=True,
    )
    for index, own in groupby(offers, itemgetter(0)):
        _choose(t, frames[index], sorted((offer[1:] for offer in own), reverse=True))
    for frame in frames:
        if t.words[frame.predicate].kind != Kind.VERB:
            frame.objects = [Argument(frame.predicate, frame.predicate)]
    _bound(t, frames, forests["start"])
    return frames


def _heads_clause(t: Table) -> Flags:
    """Verbs that end a sentence, or that stand right after their subject or object and modify no noun."""
    has_argument = (
        (t.nominative | t.accusative | t.topic)[t.previous] & ~t.adnominal & t.has("marker", "")[t.last]
    )
    return t.is_verb & (has_argument | (t.last == t.end - 1))


def _choose(t: Table, frame: Frame, offers: list[tuple[float, int, int]]) -> None:
    """Take the likeliest links first. A word has one role. Only a list has two subjects or objects."""
    taken: set[int] = set()
    best = {Link.SUBJECT: 0.0, Link.OBJECT: 0.0}
    for chance, word, role in offers:
        link = Link(role)
        if word in taken or (link == Link.OBJECT and t.words[frame.predicate].kind != Kind.VERB):
            continue
        filled = (
            frame.subjects
            if link == Link.SUBJECT
            else frame.objects
            if link == Link.OBJECT
            else frame.qualifiers
        )
        if link == Link.SUBJECT and filled and word == frame.predicate - 1 and chance > _LINK_FLOORS[link]:
            if not t.is_conjunct[filled[0].head]:  # 코끼리는 코가 길다: the second subject is a qualifier
                filled = frame.qualifiers
            accepted = True
        elif link == Link.QUALIFIER or not filled:
            accepted = chance > _LINK_FLOORS[link]
            best[link] = max(best.get(link, 0), chance if accepted else 0)
        else:
            earlier = min(word, filled[0].head)
            accepted = chance > _CONJUNCT_FLOOR and bool(t.is_conjunct[earlier])
        if accepted:
            taken.add(word)
            filled.append(Argument(word, word))
    for link, filled in ((Link.SUBJECT, frame.subjects), (Link.OBJECT, frame.objects)):
        rivals = (chance for chance, _, role in offers if role == link)
        frame.probability *= best[link] if filled else 1 - max(rivals, default=0)
        filled.sort(key=lambda argument: argument.head)
    frame.qualifiers.sort(key=lambda argument: argument.head)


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
