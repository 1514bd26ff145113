"""The names in a text, and the full name that each short one stands for."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable
from functools import cached_property

from spacy.tokens import Doc

from ..language.tree import Tree, each, ids, where
from ..language.words import LEGAL_FORMS, MENS_TITLES, TITLES, WOMENS_TITLES, initials
from ..storage import records
from .phrases import PROPER

IN_A_NAME = ids("compound amod nmod")
JOINERS = ids("& . de del da di du van von der bin al el la le ibn")
HONORIFICS = ids(title + stop for title in MENS_TITLES | WOMENS_TITLES for stop in ("", "."))
COMPANY_ENDINGS = LEGAL_FORMS | {"company", "group"}
NUMMOD, OF, HYPHEN = each("nummod of -")
OBJECTS = ids("pobj")
MOST_WORDS = 8

IsA = Callable[[int, str], bool]  # whether a word's type falls under this one


def spelled(tree: Tree, first: int, last: int, form: Callable[[int], str] | None = None) -> str:
    """These words, as written or in another form, with one space wherever the text has any."""
    form = form or tree.text
    text = form(first)
    for word in range(first + 1, last + 1):
        text += form(word) if tree.offset[word] == tree.end[word - 1] else f" {form(word)}"
    return text


class Names:
    def __init__(self, tree: Tree, is_a: IsA) -> None:
        self.tree, self.is_a = tree, is_a
        self._full: dict[str, str] = {}

    def extent(self, word: int) -> tuple[int, int]:
        """The first and last word of the name that this word heads, without a title."""
        if not self.tree.children[word]:
            return word, word
        first = self._start(word)
        for title in range(word - 1, first - 1, -1):
            if self._key(title) in TITLES and self.is_a(word, "person"):
                first = title + 1 + (self.tree.text(title + 1) == ".")
                break
        return first, self._end(word)

    def full(self, word: int) -> str:
        """ "Maria Lopez" for "Ms. Lopez", if the text has one Lopez. A name keeps one spelling throughout."""
        written = self._written.get(word) or spelled(self.tree, *self.extent(word))
        if len(self._written) < 2:
            return written
        key = _key(written)
        is_titled = word > 0 and self.tree.norm[word - 1] in HONORIFICS
        if is_titled and key in self._couples:
            return spelled(self.tree, word - 1, word)
        if key not in self._full:
            self._full[key] = self._joined(word, key) or self._spellings.get(key, (written,))[0]
        return self._full[key]

    def _joined(self, word: int, key: str) -> str | None:
        if key not in self._longer:
            return None
        longer = [other for other in self._longer[key][:MOST_WORDS] if self._abbreviates(word, key, other)]
        # "John Fitzgerald Kennedy" and "John Kennedy" are one man.
        people = {(other.split()[0], other.split()[-1]) for other in longer}
        return self._spellings[max(longer, key=len)][0] if len(people) == 1 else None

    def _abbreviates(self, word: int, short: str, long: str) -> bool:
        parts, other = long.split(), self._spellings[long][1]
        if short == initials(parts):
            return self.tree.text(word).isupper()
        if parts[-1] in COMPANY_ENDINGS:
            return short != parts[-1]
        is_person = "of" not in parts and self.is_a(other, "person")
        return is_person and not self.is_a(word, "geopoliticallocation")

    @cached_property
    def _written(self) -> dict[int, str]:
        """Each name, by the word that heads it."""
        tree = self.tree
        heads = [word for word in where(tree.tag, PROPER) if tree.dep[word] not in IN_A_NAME]
        return {word: spelled(tree, *self.extent(word)) for word in heads}

    @cached_property
    def _spellings(self) -> dict[str, tuple[str, int]]:
        """Each name's first spelling in mixed case, or else its first, and the word that heads it."""
        found: dict[str, tuple[str, int]] = {}
        for word, written in self._written.items():
            key = _key(written)
            if key not in found or (_is_mixed(written) and not _is_mixed(found[key][0])):
                found[key] = written, word
        return found

    @cached_property
    def _longer(self) -> dict[str, list[str]]:
        """The names that each short form could stand for."""
        found = defaultdict(list)
        for key in self._spellings:
            if " " in key:
                parts = key.split()
                ends = f"{parts[0]} {parts[-1]}"
                shorter = {parts[0], parts[-1], ends, " ".join(parts[1:]), " ".join(parts[:-1]), initials(parts)}
                for short in shorter - {key}:
                    found[short].append(key)
        return found

    @cached_property
    def _couples(self) -> set[str]:
        """Surnames that both a Mr and a Mrs have."""
        titled = [(self._key(word - 1), self._key(word)) for word in self._written if word]
        men = {name for title, name in titled if title in MENS_TITLES}
        return men & {name for title, name in titled if title in WOMENS_TITLES}

    def _start(self, word: int) -> int:
        tree, first = self.tree, word
        for before in range(word - 1, max(word - MOST_WORDS, -1), -1):
            if tree.tag[before] in PROPER and tree.dep[before] in IN_A_NAME and before < tree.head[before] <= word:
                first = before
            elif first != before + 1 or not self._joins(before):
                break
        return first

    def _joins(self, word: int) -> bool:
        """As in "van Gogh", "AT&T" and "Rolls-Royce", but not a dash between spaces."""
        tree = self.tree
        return tree.norm[word] in JOINERS or (tree.norm[word] == HYPHEN and tree.end[word] == tree.offset[word + 1])

    def _end(self, word: int) -> int:
        """A name goes on in "Apollo 11" and "Bank of England", but not in "Tom Reed of Ohio"."""
        tree, after = self.tree, word + 1
        if after == len(tree.head) or tree.head[after] != word:
            return word
        if tree.dep[after] == NUMMOD:
            return after
        place = tree.child(after, OBJECTS) if tree.norm[after] == OF else None
        if place is None or not 0 < place - word < MOST_WORDS or tree.tag[place] not in PROPER:
            return word
        return word if self.is_a(word, "person") and self._key(word) not in TITLES else place

    def _key(self, word: int) -> str:
        return _key(self.tree.text(word))


def _key(name: str) -> str:
    return name.lower().replace(".", "")


def _is_mixed(name: str) -> bool:
    return not (name.isupper() or name.islower())


def restore_handles(tree: Tree, doc: Doc) -> None:
    """Social text has the encoder read a handle as a first name. Spell it as it was typed."""
    for offset, _ in records.read(doc, records.STANDARD_WORD):
        token, word = records.token_at(doc, offset), bisect_left(tree.offset, offset)
        if token is not None and token.text.startswith("@") and tree.offset[word : word + 1] == [offset]:
            tree.orth[word] = tree.strings.add(token.text)
