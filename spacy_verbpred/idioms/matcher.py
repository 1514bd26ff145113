"""Finding a lexicon's idioms at a cost that depends on the text alone."""

from collections.abc import Iterable, Iterator, Mapping

from .alignment import MAX_GAP, MISFIT, Match, align
from .english import ARTICLES, FUNCTION_WORDS, is_content
from .patterns import Pattern, Word, compile_pattern
from .words import Words, split

# From a partner's form to the patterns that have it, each with the index of its anchor.
Partners = dict[str, list[tuple[Pattern, int]]]


class Matcher:
    """Patterns are filed under their rarest word and a partner beside it, and tried only where both occur."""

    def __init__(self, idioms: Iterable[str] = (), ranks: Mapping[str, int] | None = None) -> None:
        """`ranks` numbers words from the commonest. It only affects speed."""
        self._ranks = ranks or {}
        self._patterns: dict[tuple[Word, ...], Pattern] = {}
        self._partners: dict[frozenset[str], Partners] = {}
        self._anchors: dict[str, list[Partners]] = {}
        self.add(idioms)

    @property
    def idioms(self) -> list[str]:
        return [pattern.idiom for pattern in self._patterns.values()]

    def pattern(self, idiom: str) -> Pattern:
        """The lexicon's pattern for an idiom however it is spelled, or a new one."""
        pattern = compile_pattern(idiom)
        return self._patterns.get(pattern.words, pattern)

    def add(self, idioms: Iterable[str]) -> None:
        for pattern in list(map(compile_pattern, idioms)):
            if self._patterns.setdefault(pattern.words, pattern) is pattern:
                self._file(pattern)

    def _file(self, pattern: Pattern) -> None:
        words = pattern.words
        ranks = [self._rarity(word.text) for word in words]
        anchor = ranks.index(max(ranks))
        before, after = max(anchor - 1, 0), min(anchor + 1, len(words) - 1)
        partner = after if before == anchor or (after != anchor and ranks[after] > ranks[before]) else before
        partners = self._partners.setdefault(words[anchor].forms, {})
        if not partners:
            for form in words[anchor].forms:
                self._anchors.setdefault(form, []).append(partners)
        entry = pattern, anchor
        for form in words[partner].forms:
            partners.setdefault(form, []).append(entry)

    def _rarity(self, word: str) -> int:
        """A word without a rank is rarer than any that has one, and the longer the rarer."""
        return 0 if word in FUNCTION_WORDS else self._ranks.get(word) or len(self._ranks) + len(word)

    def __call__(self, words: Words) -> list[Match]:
        """The matches in text order. Of two that overlap, the one with more fixed words and fewer changes stays."""
        matches = [match for match in self._candidates(words, 0, len(words.forms)) if MISFIT not in match.changes]
        if len(matches) < 2:
            return matches
        taken: set[int] = set()
        kept = []
        for match in sorted(matches, key=lambda match: _rank(words, match)):
            tokens = range(*match.tokens(words))
            if taken.isdisjoint(tokens):
                taken.update(tokens)
                kept.append(match)
        return sorted(kept, key=lambda match: match.start)

    def resolve(self, words: Words, start: int, end: int, idiom: str | None = None) -> Match:
        """Read a range of words as the given idiom, as the lexicon's that accounts for it, or as its own."""
        forms = words.forms
        if idiom is None:
            content = [position for position in range(start, end) if is_content(forms[position])]
            found = [
                match
                for match in self._candidates(words, start, end)
                if all(match.start <= position < match.end for position in content[:1] + content[-1:])
            ]
        else:
            pattern = self.pattern(idiom)
            firsts = [position for position in range(start, end) if forms[position] in pattern.words[0].forms]
            found = [match for position in firsts if (match := align(words, pattern, 0, position))]
        found = [match for match in found if start <= min(match.positions) and max(match.positions) < end]
        if found:
            return min(found, key=lambda match: (MISFIT in match.changes, _rank(words, match)))
        return _as_it_stands(words, start, end, None if idiom is None else self.pattern(idiom))

    def _candidates(self, words: Words, start: int, end: int) -> Iterator[Match]:
        forms, anchors = words.forms, self._anchors
        for position in [position for position in range(start, end) if forms[position] in anchors]:
            near = forms[max(0, position - MAX_GAP - 1) : position + MAX_GAP + 2]
            for partners in anchors[forms[position]]:
                for partner in partners.keys() & near:
                    for pattern, anchor in partners[partner]:
                        if _all_near(forms, pattern, position) and (match := align(words, pattern, anchor, position)):
                            yield match


def _all_near(forms: list[str], pattern: Pattern, position: int) -> bool:
    reach = MAX_GAP + 2 * len(pattern.words)
    near = forms[max(0, position - reach) : position + reach]
    for word in pattern.words:  # noqa: SIM110  # Twice as fast as any(), on the hottest path.
        if word.forms.isdisjoint(near):
            return False
    return True


def _rank(words: Words, match: Match) -> tuple:
    pairs = zip(match.pattern.words, match.positions, strict=True)
    inflected = sum(word.text != words.forms[position] for word, position in pairs)
    return -len(match.positions), len(match.changes), inflected, match.start, -match.end, match.pattern.idiom


def _as_it_stands(words: Words, start: int, end: int, pattern: Pattern | None) -> Match:
    """A match for words that fit no pattern. Articles are left out, so it is the same with or without them."""
    forms = words.forms
    everything = range(start, end)
    positions = [p for p in everything if forms[p].isalnum() and forms[p] not in ARTICLES] or list(everything)
    if pattern is None:
        tokens = words.doc[words.indices[positions[0]] : words.indices[positions[-1]] + 1]
        idiom = " ".join(token.lemma_ if token == tokens[0] else token.text for token in tokens if split(token.text))
    else:
        idiom = pattern.idiom
        positions = [p for p in positions if any(forms[p] in word.forms for word in pattern.words)] or positions
    fixed = tuple(Word(forms[position], frozenset()) for position in positions)
    changes = () if pattern is None else (MISFIT,)
    return Match(
        Pattern(idiom if pattern else idiom.lower(), fixed), tuple(positions), positions[0], positions[-1] + 1, changes
    )
