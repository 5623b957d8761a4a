"""Which words the learned step weighs. Training and extraction must agree on these."""

import numpy as np

from kgbuild.extraction.srdf.table import Indices, Table
from kgbuild.extraction.srdf.words import Kind

_REACH_LEFT, _REACH_RIGHT = 48, 12
_LONGEST_NOUN_PHRASE, _LONGEST_CLAUSE = 14, 80


def predicates(t: Table) -> Indices:
    """Verbs, and nouns that may be a title: those beside a name, or marked with 로."""
    near_name = t.proper[t.next] | t.proper[t.next[t.next]] | (t.is_bare & t.opens_quote[t.next])
    for distance in range(1, 5):
        before = np.maximum(t.index - distance, t.begin)
        near_name |= t.proper[before] & t.is_bare[before] & (t.compound_end[before] == t.index)
    return np.flatnonzero(
        t.is_verb | (t.is_noun & (near_name | t.has("marker", "로서", "으로서", "로", "으로")))
    )


def links(t: Table, p: Indices) -> tuple[Indices, Indices]:
    """Pairs of a place in `p` and a word that may be that predicate's argument."""
    owner, a = _ranges(
        np.maximum(p - _REACH_LEFT, t.begin[p]), np.minimum(t.last[p] + _REACH_RIGHT, t.end[p])
    )
    p = p[owner]
    clause = t.is_verb[t.first] & (t.last == t.index) & ~(t.has("ending_tag", "ETM") & t.has("marker", ""))
    named = t.is_noun & (t.proper | ~t.is_bare | t.proper[t.next])
    may_precede = (t.is_noun & ~t.has("marker", "의")) | clause | ((t.kind == Kind.ADVERB) & ~t.is_marker)
    # Far from the verb, only a subject or a marked phrase is likely.
    near = (p - a <= 8) | (
        (named | (t.is_noun & (t.index - t.begin < 4) | t.has("tag", "NNB"))) & ~t.accusative
    )[a]
    precedes = (a < p) & (t.last[a] < p) & may_precede[a] & near
    modified = (t.adnominal[p] & t.has("marker", "")[t.last[p]]) | (
        t.is_noun & ~(t.topic | t.nominative | t.accusative)
    )[p]
    follows = (a > t.last[p]) & (t.is_noun | (t.kind == Kind.COPULA))[a] & modified
    # A surname alone (the 박 of 박 장관) names nobody, and 안 and 못 are flags.
    is_part = (t.size == 1) & (
        (t.is_bare & t.is_noun[t.next]) | t.has("noun", "안", "못") & (t.kind == Kind.ADVERB)
    )
    keep = (precedes | follows) & ~is_part[a]
    return owner[keep], a[keep]


def starts(t: Table, heads: Indices, p: Indices, earliest: Indices) -> tuple[Indices, Indices]:
    """Pairs of a place in `heads` and a word where that argument may start."""
    is_clause = ~t.is_noun[heads] | t.has("tag", "NNB")[heads]
    reach = np.where(
        t.kind[heads] == Kind.ADVERB, 2, np.where(is_clause, _LONGEST_CLAUSE, _LONGEST_NOUN_PHRASE)
    )
    # An argument holds neither its predicate nor another of that predicate's arguments.
    earliest = np.maximum(earliest, np.where(heads > p, np.minimum(t.last[p] + 1, heads), t.begin[heads]))
    owner, start = _ranges(np.maximum(heads - reach, earliest), heads + 1)
    keep = t.opens_chunk[start] | (start == heads[owner])
    return owner[keep], start[keep]


def _ranges(starts: Indices, ends: Indices) -> tuple[Indices, Indices]:
    """Every (i, n) with `starts[i] <= n < ends[i]`."""
    sizes = np.maximum(ends - starts, 0)
    owners = np.repeat(np.arange(len(sizes)), sizes)
    return owners, np.arange(sizes.sum()) - (np.cumsum(sizes) - sizes - starts)[owners]
