"""A node has one meaning in the whole graph, so its documents must agree, and so must the knowledge bases."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from kgbuild.linking.candidates import Candidate
from kgbuild.linking.choosing import Verdict, choose
from kgbuild.linking.spelling import key
from kgbuild.linking.usage import Usage

# A document that seems to mean a stranger is a weaker sign than one that chose another candidate.
_VOTES_AGAINST_A_STRANGER = 10


def agreed(name: str, usages: Iterable[tuple[Usage, frozenset[str]]], offered: list[Candidate]) -> list[str]:
    bases: dict[str, list[Candidate]] = defaultdict(list)
    for candidate in offered:
        bases[candidate.base].append(candidate)
    votes: dict[str, Counter[Candidate | Verdict]] = defaultdict(Counter)
    for usage, topic in usages:
        for base, rivals in bases.items():
            votes[base][choose(name, usage, topic, rivals)] += 1

    winners, refused = [], set()
    for base, counts in votes.items():
        chosen = [vote for vote in counts if isinstance(vote, Candidate)]
        doubt = counts[Verdict.UNDECIDED] + _VOTES_AGAINST_A_STRANGER * counts[Verdict.ANOTHER]
        winner = chosen[0] if len(chosen) == 1 and counts[chosen[0]] > doubt else None
        winners += [winner] if winner else []
        # DBpedia and YAGO share their titles. One that lacks Paris, Texas must not fall back on Paris.
        if chosen or counts[Verdict.ANOTHER]:
            refused |= {key(c.title) for c in bases[base]} - {key(winner.title) if winner else None}
    return sorted(winner.iri for winner in winners if key(winner.title) not in refused)
