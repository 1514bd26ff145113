"""A name, and what the rules that join names share."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, field
from typing import Any, TypeVar

from ..acts import Kind

Item = TypeVar("Item")

CLEAR_LEAD = 0.9  # the share of mentions with which a full name takes a short one from its rivals
_SEPARATORS = re.compile(r"(?:[\s,_\-‐-―@]|(?<!\w)#|\.(?!\d))+")
_IGNORED = re.compile("[\u0300-\u036f\u200b-\u200d\ufeff]|['’]s$|['’]")


@dataclass(eq=False)
class Name:
    """The spellings that differ only in case, accents and punctuation."""

    spelling: str
    words: list[str]
    kind: Kind | None
    count: int
    joined: "Name | None" = field(default=None, repr=False)
    reason: str | None = None

    @property
    def root(self) -> "Name":
        return self.joined.root if self.joined else self

    def join(self, other: "Name", reason: str) -> None:
        if self.joined is None and other.root is not self:
            self.joined, self.reason = other, reason


def folded(text: str) -> str:
    """The same for any letter case, and for any way that Unicode has to write it."""
    return unicodedata.normalize("NFKD", text).casefold()


def words_of(spelling: str) -> list[str]:
    plain = _IGNORED.sub("", folded(spelling)).replace("&", " and ")
    words = _SEPARATORS.sub(" ", plain).split()
    return words[1:] if words[:1] == ["the"] else words


def grouped(items: Iterable[Item], key: Callable[[Item], Hashable]) -> list[list[Item]]:
    groups = defaultdict(list)
    for item in items:
        groups[key(item)].append(item)
    return list(groups.values())


def counted(names: list[Name], key: Callable[[Name], Any]) -> Counter[Any]:
    """The mentions of each value but None."""
    return Counter({key(same[0]): sum(name.count for name in same) for same in grouped(names, key) if key(same[0])})


def has_one_leader(counts: Counter[Any]) -> bool:
    """In a large corpus, slips give every common name a few rivals."""
    return max(counts.values(), default=0) >= CLEAR_LEAD * counts.total()
