"""What the trees see of words, and of pairs of words. Every feature is a byte."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import numpy.typing as npt

from kgbuild.extraction.srdf.forest import Bytes, Floats
from kgbuild.extraction.srdf.table import PROFILE, UNSEEN, Flags, Indices, Table

_OBJECT, _QUOTE, _SUBJECT = map(PROFILE.index, ("object", "quote", "subject"))


@dataclass(frozen=True)
class Features:
    """Categories first, then quantities."""

    values: Bytes
    categorical: int

    def __getitem__(self, rows: "Flags | Indices") -> "Features":
        return Features(self.values[rows], self.categorical)

    @classmethod
    def of(
        cls, categorical: Sequence[npt.NDArray[np.generic]], quantities: Sequence[npt.NDArray[np.generic]]
    ) -> "Features":
        columns = [*categorical, *np.array(quantities, dtype=np.intp).clip(0, UNSEEN)]
        return cls(np.array(columns, dtype=np.uint8).T, len(categorical))


def argument_tree_features(t: Table) -> Features:
    """The paper's: lemma, tag, sentence length, position, and the next morpheme's lemma and tag."""
    return Features.of(
        t.at(t.index, "noun", "tag", "marker", "particle_tag"), [t.end - t.begin, t.index - t.begin]
    )


def relation_tree_features(t: Table) -> Features:
    """The paper's: lemma, tag and postposition. Chunking has told which words open a chunk."""
    return Features.of([*t.at(t.index, "verb", "tag", "marker", "ending_tag"), t.kind], [t.opens_chunk])


def predicate_features(t: Table, w: Indices, relations: Flags) -> Features:
    """Whether a verb, or a noun as a title, heads a statement; and whether that is asserted."""
    after, before, last = t.next[t.last[w]], t.previous[w], t.last[w]
    return Features.of(
        [
            *t.at(w, "tag", "first_tag", "marker", "ending", "noun", "verb", "syllable"),
            *t.at(last, "ending", "marker", "after", "verb"),
            *t.at(before, "tag", "marker", "ending_tag"),
            *t.at(after, "tag", "first_tag", "marker", "noun", "verb"),
            *t.at(t.compound_end[after], "tag", "marker", "noun"),
            *t.at(t.last[t.main_verb[last]], "ending"),
            *t.at(t.main_verb[last], "verb"),
            t.kind[w],
        ],
        [
            *(
                relations[w],
                t.negated[w],
                t.uncertain[w],
                t.past[w] | t.past[last],
                t.quoted[w],
                t.size[w],
                t.size[after],
            ),
            *(w - t.begin[w], t.end[w] - last, t.compound_end[w] - w, t.has_aside[w], t.opens_quote[after]),
            *(
                t.uncertain[t.main_verb[last]],
                t.past[t.last[t.main_verb[last]]],
                t.profile[_OBJECT, w],
                t.profile[_SUBJECT, w],
            ),
            *(
                t.proper[t.previous[before]],
                t.is_bare[before],
                t.profile[_SUBJECT, t.compound_end[after]],
                t.size[before],
            ),
            *t.between(
                np.maximum(w - 4, t.begin[w] - 1),
                w,
                t.nominative | t.topic,
                t.accusative,
                t.oblique,
                t.proper & t.is_bare,
            ),
        ],
    )


def link_features(t: Table, p: Indices, a: Indices, labels: Indices, from_treebank: Flags) -> Features:
    """What word `a` is to the predicate `p`."""
    last, after = t.last[p], t.next[t.last[p]]
    left, right = np.where(a < p, a, last), np.where(a < p, p, a)
    phrase, nearest = t.phrase_end[a], t.next_verb[a]
    affinity = np.select(
        [t.has("marker", *markers)[a] for markers in (("에", "에게"), ("로", "으로"), ("와", "과"))],
        [PROFILE.index(slot) for slot in ("에", "로", "와")],
        _QUOTE,
    )
    return Features.of(
        [
            *t.at(a, "tag", "marker", "ending", "after", "noun", "syllable"),
            *t.at(t.next[a], "tag", "noun"),
            *t.at(t.previous[a], "tag"),
            *t.at(phrase, "marker"),
            *t.at(p, "tag", "verb"),
            *t.at(last, "ending", "marker"),
            *t.at(t.previous[p], "marker"),
            *t.at(t.compound_end[after], "marker", "noun"),
            *t.at(t.last[nearest], "ending"),
            *t.at(t.last[t.first[t.previous[p]]], "ending"),
            3 * t.kind[p] + np.minimum(t.kind[a], 2),
        ],
        [
            *(np.clip(a - p, -30, 30) + 30, labels[a], from_treebank[p], t.quoted[a] - t.quoted[p] + 2),
            *(
                a - t.begin[a],
                t.end[p] - last,
                phrase - a,
                t.compound_end[a] - a,
                np.clip(t.compound_end[after] - a, -5, 5) + 5,
            ),
            *(
                nearest - a,
                t.is_conjunct[a],
                t.comma[last],
                t.profile[_SUBJECT, a],
                t.profile[_OBJECT, p],
                t.profile[_SUBJECT, p],
                t.profile[_OBJECT, nearest],
            ),
            *(t.profile[affinity, p], t.profile[affinity, nearest], t.profile[_QUOTE, p]),
            *t.between(left, right, t.is_verb, t.is_verb & ~t.adnominal, t.quotative, t.comma),
            *t.between(left, right, t.nominative, t.topic, t.accusative, t.oblique),
            *t.between(t.begin[a] - 1, a, t.nominative | t.topic, t.is_verb),
            *t.between(last, t.end[p], t.is_verb & ~t.adnominal, t.nominative | t.topic, t.quotative),
            *t.between(a, nearest, t.nominative | t.topic, t.accusative),
        ],
    )


def rival_features(t: Table, first: Features, p: Indices, a: Indices, chances: Floats) -> Features:
    """A second look at each likely link, knowing what else its predicate and its word were offered."""
    levels = (chances[:, 1:] * UNSEEN).astype(np.intp).T
    keys = np.append(p * len(t.words) + a, np.iinfo(np.intp).max)  # sorted, as pairs are made in order

    def of_pair(other_p: Indices, other_a: Indices) -> list[Indices]:
        wanted = other_p * len(t.words) + other_a
        place = np.searchsorted(keys, wanted)
        found = (keys[place] == wanted) & ((other_p != p) | (other_a != a))
        return list(np.where(found, levels[:, np.minimum(place, len(p) - 1)], 0))

    def best_other(group: Indices, level: Indices) -> Indices:
        best, second = np.zeros((2, len(t.words)), dtype=np.intp)
        np.maximum.at(best, group, level)
        np.maximum.at(second, group, np.where(level == best[group], 0, level))
        return np.where(level == best[group], second[group], best[group])

    after, main = t.next_verb[t.last[p]], t.main_verb[t.last[p]]
    rivals = [
        *levels,
        *(best_other(group, level) for group in (p, a) for level in levels),
        *of_pair(main, a),
        *of_pair(after, a),
        *of_pair(t.next_verb[a], a),
        *of_pair(p, t.phrase_end[a]),
        *of_pair(p, t.next[a]),
    ]
    return Features(np.hstack([first.values, np.array(rivals, dtype=np.uint8).T]), first.categorical)


def start_features(
    t: Table, head: Indices, start: Indices, p: Indices, subject: Indices, links: Indices
) -> Features:
    """Whether the argument that ends in `head` starts at `start`. `subject` is that of its predicate `p`."""
    before = t.previous[start]
    opens_sentence = start == t.begin[start]
    outside = [
        np.where(opens_sentence, 0, column)
        for column in t.at(before, "tag", "marker", "ending", "after", "noun")
    ]
    inside = (start - 1, head)
    return Features.of(
        [
            *outside,
            *t.at(start, "tag", "first_tag", "marker", "ending_tag", "noun"),
            *t.at(head, "tag", "marker", "noun", "ending_tag"),
            links,
        ],
        [
            *(
                head - start,
                opens_sentence,
                t.opens_quote[start],
                t.quoted[start] - t.quoted[head] + 2,
                t.quoted[before] - t.quoted[head] + 2,
            ),
            *(
                t.is_marker[before],
                np.clip(start - subject, -3, 3) + 3,
                np.clip(p - head, -2, 9) + 2,
                t.is_conjunct[before],
                t.is_conjunct[head],
            ),
            *t.between(
                *inside,
                t.is_verb,
                t.adnominal,
                t.comma,
                t.nominative,
                t.topic,
                t.accusative,
                t.oblique,
                t.is_conjunct,
                t.proper,
            ),
            *(
                t.next_verb[before] < head,
                t.adnominal[t.first[t.previous[head]]],
                t.profile[_OBJECT, t.next_verb[before]],
            ),
        ],
    )
