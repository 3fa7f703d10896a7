"""A user's corrections, applied to what was extracted."""

import difflib
import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import lru_cache

from kgbuild.corpus.names import name_key, spelling
from kgbuild.corpus.sentences import letters_and_digits
from kgbuild.knowledge.correction_file import Change, Correction
from kgbuild.knowledge.profile import Evidence, Fact, Filler, Profile
from kgbuild.lexicon import wordnet
from kgbuild.role import ROLES, Role

# Until facts are renumbered, additions hold ranks below 1, in the order of the file.
_BEFORE_EXTRACTED = 10**9
_process_key = lru_cache(maxsize=1 << 16)(name_key)


def apply_corrections(
    profiles: Iterable[Profile], corrections: Iterable[Correction]
) -> list[Profile]:
    """Correct all of a graph's profiles. Each correction acts on the result of those before it."""
    draft = _Draft(profiles)
    for correction in corrections:
        draft.apply(correction)
    return draft.finish()


def unmatched_corrections(
    profiles: Iterable[Profile], corrections: Iterable[Correction]
) -> list[str]:
    """Give a message for each correction that finds nothing to act on in uncorrected profiles."""
    draft = _Draft(profiles)
    return [f"line {c.line}: {problem}" for c in corrections if (problem := draft.apply(c))]


class _Draft:
    """Profiles part of the way through a corrections file."""

    def __init__(self, profiles: Iterable[Profile]) -> None:
        self._profiles = {profile.process.label: profile for profile in profiles}
        self._facts = {label: list(profile.facts) for label, profile in self._profiles.items()}
        self._additions = 0

    def apply(self, correction: Correction) -> str:
        """Make one correction, or say why it changes nothing."""
        process, filler = correction.process, correction.filler
        processes = self._find_process(process) if process else list(self._facts)
        if process and not processes:
            return f"the graph has no process {process!r}. {_remedy(process, self._facts)}"
        if not filler:
            del self._facts[processes[0]]
            return ""
        roles = [correction.role] if correction.role else ROLES
        found = [(p, f) for role in roles for p in processes for f in self._find(p, role, filler)]
        for owner, fact in found:
            self._facts[owner].remove(fact)
        if correction.change is Change.ADD:
            self._add(processes[0], roles[0], filler, [fact for _, fact in found])
        elif not found:
            labels = {f.filler.label for p in processes for f in self._facts[p] if f.role in roles}
            lack = f"{process or 'the graph'} has no {correction.role or 'filler'} {filler!r}"
            return f"{lack}. {_remedy(filler, labels)}"
        elif correction.change is Change.MERGE:
            self._merge(found, correction)
        return ""

    def finish(self) -> list[Profile]:
        """Number the facts without gaps or ties, and drop links to rejected processes."""
        rejected = self._profiles.keys() - self._facts.keys()
        finished = []
        for label, facts in self._facts.items():
            profile = self._profiles[label]
            broader = tuple(name for name in profile.process.broader if name not in rejected)
            ordered = sorted(facts, key=lambda fact: fact.rank)
            ranked = tuple(
                fact if fact.rank == rank else replace(fact, rank=rank)
                for role in ROLES
                for rank, fact in enumerate((f for f in ordered if f.role is role), start=1)
            )
            process = replace(profile.process, broader=broader)
            finished.append(replace(profile, process=process, facts=ranked))
        return finished

    def _find_process(self, name: str) -> list[str]:
        """Find a name among the labels as it is written, then among all variants."""
        key = _process_key(name)
        labels = [
            label
            for label in self._facts
            if key in map(_process_key, (label, *self._profiles[label].process.alternatives))
        ]
        return sorted(labels, key=lambda label: _key(label) != _key(name))[:1]

    def _find(self, process: str, role: Role, name: str) -> list[Fact]:
        facts = [fact for fact in self._facts[process] if fact.role is role]
        filler = _named(name, role, [fact.filler for fact in facts])
        return [fact for fact in facts if fact.filler == filler]

    def _node(self, name: str, role: Role) -> Filler | None:
        """Find a filler of any process, since one label is one node across them all."""
        facts = (fact for facts in self._facts.values() for fact in facts)
        is_action = role is Role.ACTION
        return _named(name, role, [f.filler for f in facts if (f.role is Role.ACTION) == is_action])

    def _add(self, process: str, role: Role, name: str, known: Sequence[Fact]) -> None:
        self._additions += 1
        rank = self._additions - _BEFORE_EXTRACTED
        if known:
            fact = replace(known[0], rank=min(rank, known[0].rank))
        else:
            filler = self._node(name, role) or Filler(_new_label(name, role))
            fact = Fact(role, filler, rank, 1.0, support=0, typical=True, evidence=())
        self._facts[process].append(replace(fact, confidence=1.0, typical=True, corrected=True))

    def _merge(self, found: Sequence[tuple[str, Fact]], correction: Correction) -> None:
        role, into = found[0][1].role, correction.into
        target = self._node(into, role) or Filler(_new_label(into, role))
        if not correction.process and not correction.role:
            # Only a merge that holds everywhere makes the old names synonyms of the node.
            old = {name for _, f in found for name in (f.filler.label, *f.filler.alternatives)}
            synonyms = tuple(sorted({*target.alternatives, *old} - {target.label}))
            target = replace(target, alternatives=synonyms)
            for facts in self._facts.values():
                facts[:] = [
                    replace(f, filler=target) if f.filler.label == target.label else f
                    for f in facts
                ]
        for process, fact in found:
            facts = self._facts[process]
            twins = [f for f in facts if f.role is fact.role and f.filler.label == target.label]
            facts[:] = [*(f for f in facts if f not in twins), _pooled([fact, *twins], target)]


def _pooled(facts: Sequence[Fact], filler: Filler) -> Fact:
    """Make one fact of several, counting once a sentence that states more than one of them."""
    spans: dict[str, Evidence] = {}
    repeats = 0
    for fact in facts:
        own = {letters_and_digits(span.mention.text): span for span in reversed(fact.evidence)}
        repeats += len(own.keys() & spans.keys())
        spans = own | spans
    return Fact(
        facts[0].role,
        filler,
        rank=min(fact.rank for fact in facts),
        confidence=max(fact.confidence for fact in facts),
        support=sum(fact.support for fact in facts) - repeats,
        typical=any(fact.typical for fact in facts),
        evidence=tuple(sorted(spans.values(), key=lambda span: -span.score)),
        corrected=True,
    )


def _named(name: str, role: Role, fillers: Sequence[Filler]) -> Filler | None:
    """Choose the filler that a name stands for: as written, as a label, then as a synonym."""
    is_verb = role is Role.ACTION
    key = _key(name, is_verb)
    matches = [
        filler
        for filler in fillers
        if any(_key(label, is_verb) == key for label in (filler.label, *filler.alternatives))
    ]
    return min(
        matches, key=lambda f: (f.label != name, _key(f.label, is_verb) != key), default=None
    )


@lru_cache(maxsize=1 << 16)
def _key(name: str, is_verb: bool = False) -> str:
    """Forget case, hyphens and inflection, but keep the signs that tell H+ from H."""
    words = [spelling(word) for word in re.split(r"\s+|(?<=\w)-(?=\w)", name)]
    head = 0 if is_verb else -1
    base = wordnet.base_form(words[head], "v" if is_verb else "n")
    words[head] = base or words[head].removesuffix("s")
    return " ".join(words)


def _new_label(name: str, role: Role) -> str:
    """Keep the user's words, without the capital that a spreadsheet gives a cell."""
    if role is Role.ACTION:
        return wordnet.base_form(name, "v") or name.lower()
    first = name.split()[0]
    senses = wordnet.senses(wordnet.base_form(first, "n") or first, "n")
    is_proper = bool(senses) and first in senses[0].lemmas
    is_word = len(first) > 2 and first.isalpha() and first.istitle()
    return name[0].lower() + name[1:] if is_word and not is_proper else name


def _remedy(name: str, known: Iterable[str]) -> str:
    close = difflib.get_close_matches(name.lower(), sorted(known), n=1, cutoff=0.75)
    return f"Did you mean {close[0]!r}?" if close else "Check the name, or delete the line."
