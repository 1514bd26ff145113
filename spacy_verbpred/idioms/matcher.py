"""Finding a lexicon's idioms at a cost that depends on the text alone."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from ..language.words import FUNCTION_WORDS
from .alignment import MAX_GAP, align, can_place
from .lexicon import Entry
from .match import MISFIT, Match
from .patterns import Pattern, Word, any_form, compile_pattern, needed_words
from .words import Words


class Wording(NamedTuple):
    """An entry's dictionary form (variant 0) or another, with words that a text must have in some form."""

    entry: int
    variant: int
    needed: list[str]


class Filed(NamedTuple):
    """An anchor's wordings, by the forms of one more of their words, and how far away that may stand."""

    by_partner: dict[str, list[Wording]]
    reach: int


class Matcher:
    """Idioms are filed under each form of their rarest word, the anchor, and tried where a text has it.

    A pattern is compiled when a text first has its other words too, so that a large lexicon starts at once.
    """

    def __init__(
        self,
        entries: Sequence[Sequence] = (),
        anchors: Mapping[str, list[int]] | None = None,
        ranks: Mapping[str, int] | None = None,
    ) -> None:
        """`entries` and `anchors` are another matcher's. `ranks` numbers words from the commonest, for speed."""
        self._entries = list(entries)
        self.anchors = dict(anchors or {})  # the numbers of the entries that are filed under each form
        # A lexicon that gives synsets gives one to each verbal idiom. Users' additions need not.
        described = entries if any(synset for *_, synset in entries) else ()
        self._verbless = {idiom for idiom, _, meaning, _, _, synset in described if meaning and not synset}
        self._ranks = ranks or {}
        self._patterns: dict[int, list[Pattern]] = {}
        self._filed: dict[str, Filed] = {}

    @property
    def entries(self) -> list[Entry]:
        return [self._entry(number) for number in range(len(self._entries))]

    def entry(self, pattern: Pattern) -> Entry:
        """What the lexicon knows of a pattern's idiom."""
        return Entry(pattern.idiom) if pattern.entry is None else self._entry(pattern.entry)

    def patterns(self, idiom: str) -> list[Pattern]:
        """The patterns of the lexicon's idiom that has this wording, however it is spelled, or a new one."""
        pattern = compile_pattern(idiom)
        number = self._number(pattern)
        return [pattern] if number is None else self._compiled(number)

    def add(self, entries: Iterable[Entry]) -> None:
        """An entry for a known idiom corrects it. If one is bad, none is added."""
        checked = [(entry, list(map(compile_pattern, (entry.idiom, *entry.variants)))) for entry in entries]
        for entry, patterns in checked:
            number = self._number(patterns[0])
            if number is None:
                number = len(self._entries)
                self._entries.append(entry)
            else:
                self._entries[number] = self._entry(number).corrected(entry)
                self._patterns.pop(number, None)
            for pattern in patterns:
                for form in max(pattern.words, key=self._rarity).forms:
                    if number not in self.anchors.get(form, ()):
                        self.anchors[form] = [*self.anchors.get(form, ()), number]
        self._filed.clear()

    def _entry(self, number: int) -> Entry:
        idiom, variants, *fields = self._entries[number]
        return Entry(" ".join(idiom.split()), tuple(variants), *fields)

    def _compiled(self, number: int) -> list[Pattern]:
        if number not in self._patterns:
            entry = self._entry(number)
            patterns = map(compile_pattern, (entry.idiom, *entry.variants))
            own, *others = (pattern._replace(idiom=entry.idiom, entry=number) for pattern in patterns)
            may_be_verbal = bool(entry.synset) or entry.idiom not in self._verbless
            self._patterns[number] = [own._replace(may_be_verbal=may_be_verbal), *others]
        return self._patterns[number]

    def _number(self, pattern: Pattern) -> int | None:
        numbers = (number for word in pattern.words for number in self.anchors.get(word.text, ()))
        return next((n for n in numbers if any(known.words == pattern.words for known in self._compiled(n))), None)

    def _filed_under(self, form: str) -> Filed:
        by_partner: dict[str, list[Wording]] = {}
        longest = 0
        for number in self.anchors[form]:
            idiom, variants = self._entries[number][:2]
            for variant, needed in enumerate(map(needed_words, (idiom, *variants))):
                wording, longest = Wording(number, variant, needed), max(longest, len(needed))
                for partner in _partner_forms(needed, form):
                    by_partner.setdefault(partner, []).append(wording)
        self._filed[form] = Filed(by_partner, _reach(longest + 1))
        return self._filed[form]

    def _rarity(self, word: Word) -> int:
        """A word without a rank is rarer than any that has one, and the longer the rarer."""
        text = word.text
        return 0 if text in FUNCTION_WORDS else self._ranks.get(text) or len(self._ranks) + len(text)

    def __call__(self, words: Words) -> list[Match]:
        """The matches in text order. Of two that overlap, the one with more fixed words and fewer changes stays."""
        matches = [match for match in self.candidates(words, 0, len(words.forms)) if MISFIT not in match.changes]
        if len(matches) < 2:
            return matches
        taken: set[int] = set()
        kept = []
        for match in sorted(matches, key=lambda match: match.rank(words)):
            tokens = match.tokens(words)
            if taken.isdisjoint(tokens):
                taken.update(tokens)
                kept.append(match)
        return sorted(kept, key=lambda match: match.start)

    def candidates(self, words: Words, start: int, end: int) -> Iterator[Match]:
        """Every match whose anchor lies in a range of positions, with overlaps and misfits."""
        return filter(None, (align(words, *attempt) for attempt in self._attempts(words.forms, start, end)))

    def may_match(self, forms: list[str]) -> bool:
        """Whether some idiom's words come in an order that it allows. This needs no parse."""
        return any(can_place(forms, *attempt) for attempt in self._attempts(forms, 0, len(forms)))

    def _attempts(self, forms: list[str], start: int, end: int) -> Iterator[tuple[Pattern, int, int]]:
        """Each pattern whose words are all near, with the index and the position of its anchor."""
        for position, wording in self._nearby(forms, start, end):
            pattern = self._compiled(wording.entry)[wording.variant]
            anchor = next((index for index, word in enumerate(pattern.words) if forms[position] in word.forms), None)
            if anchor is not None and _all_near(forms, pattern, position):
                yield pattern, anchor, position

    def _nearby(self, forms: list[str], start: int, end: int) -> Iterator[tuple[int, Wording]]:
        """Each anchor's position, with its wordings that may be there. The hottest path, hence the loops."""
        anchors = self.anchors
        for position in [position for position in range(start, end) if forms[position] in anchors]:
            by_partner, reach = self._filed.get(forms[position]) or self._filed_under(forms[position])
            near = forms[max(0, position - reach) : position + reach]
            for partner in by_partner.keys() & near:
                for wording in by_partner[partner]:
                    for word in wording.needed:
                        if word not in near and any_form(word).isdisjoint(near):
                            break
                    else:
                        yield position, wording


def _partner_forms(needed: list[str], anchor: str) -> Iterable[str]:
    """The forms of the first word that is not the anchor. That is mostly a common one, which is inflected already."""
    for word in needed:
        if word != anchor and anchor not in any_form(word):
            return any_form(word)
    return [anchor]


def _reach(length: int) -> int:
    """How far from its anchor the words of a pattern of this length may stand."""
    return MAX_GAP + 2 * length


def _all_near(forms: list[str], pattern: Pattern, position: int) -> bool:
    reach = _reach(len(pattern.words))
    near = forms[max(0, position - reach) : position + reach]
    return not any(word.forms.isdisjoint(near) for word in pattern.words)
