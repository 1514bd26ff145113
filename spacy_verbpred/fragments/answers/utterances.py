"""A text as utterances. It is cut at its own marks, since a parser often joins a question and its answer."""

import re
from collections.abc import Iterable
from functools import cached_property

from spacy.language import Language
from spacy.symbols import SPACE

from ...language.tree import Tree, each, ids
from . import terms

QUESTION_MARKS = ids("? ?? ??? ?! !?")
STOPS = QUESTION_MARKS | ids(". ! !! !!!")
QUOTES = ids("\" “ ” '' ``")
COMMA, COLON = each(", :")
MARKS, CLOSERS = STOPS | {COMMA}, STOPS | QUOTES
SAYING = ids("say ask reply answer cry whisper shout inquire demand add mutter murmur exclaim wonder tell call repeat")
LABEL = re.compile(
    r"""\s* (?:\[[\d:\ ]+\]\s*)?                               # a time stamp
    (?: ([\w.'’-]+ (?:\ [\w.'’-]+){0,2}) \ ?: (?=\s)          # Dr. Lee:
      | [\[<(]+ ([\w\ .]{1,25}) [\]>)]+ :?                    # <lee>
      | ([QA]) [.)] (?=\s)                                    # Q.
      | [-–—>]+ (?=\s) )""",
    re.VERBOSE,
)
LONGEST_LABEL = LONGEST_REPORT = 12  # tokens
WRAPPED = 55  # characters in a line that was broken only because it was full
LONGEST_STORY = 400  # characters: a reply looks no further back
ANALYSERS = {
    *("tok2vec", "transformer", "curated_transformer", "tagger", "morphologizer", "parser"),
    *("attribute_ruler", "lemmatizer", "trainable_lemmatizer"),
}


class Utterance:
    """The tokens from `start` to `end`."""

    def __init__(self, tree: Tree, start: int, end: int) -> None:
        self.tree, self.start, self.end = tree, start, end
        self.norms = tree.norm[start:end]

    def __len__(self) -> int:
        return len(self.norms)

    @cached_property
    def _label(self) -> re.Match[str] | None:
        return LABEL.match(terms.written(self.tree, self.start, min(self.end, self.start + LONGEST_LABEL)) + " ")

    @property
    def speaker(self) -> str | None:
        return "".join(filter(None, self._label.groups())).lower() if self._label else None

    @cached_property
    def last(self) -> int:
        """The place of the last word."""
        for place in reversed(range(self.start, self.end)):
            word = self.tree.word(place)
            if word == "%" or any(map(str.isalnum, word)):
                return place
        return self.start - 1

    @cached_property
    def ending(self) -> str:
        return "".join(self.tree.word(i) for i in range(self.last + 1, self.end) if self.tree.norm[i] in STOPS)

    @property
    def is_quoted(self) -> bool:
        return not QUOTES.isdisjoint(self.norms)

    @cached_property
    def terms(self) -> terms.Terms:
        """The words, without the speaker's label and the marks around them."""
        offset = self.tree.offset
        opening = offset[self.start] + (self._label.end() if self._label else 0)
        start = next((i for i in range(self.start, self.end) if offset[i] >= opening), self.end)
        found = terms.read(self.tree, start, max(start, self.last + 1))
        found = found[terms.find(found, lambda term: term.pos != "PUNCT" or term.text.isalnum()) :]
        return [term._replace(opens=True) for term in found[:1]] + found[1:]


def utterances(tree: Tree) -> list[Utterance]:
    """The text in sentences and lines, without the words that say who speaks: "she asked"."""
    norm, pos, size = tree.norm, tree.pos, len(tree.norm)
    found, start, line = [], 0, 0
    for place in [i for i in range(size - 1) if norm[i] in MARKS or pos[i] == SPACE]:
        if pos[place] == SPACE:
            closes = "\n" in tree.word(place) and _ends_turn(tree, line, place)
            line = tree.end[place] if "\n" in tree.word(place) else line
        else:
            closes = norm[place] != COMMA or norm[place + 1] in QUOTES
        if not closes or place <= start:
            continue
        end = place + 1
        while end < size and norm[end] in CLOSERS and tree.offset[end] == tree.end[end - 1] and pos[place] != SPACE:
            end += 1
        found.append(Utterance(tree, start, end))
        start = end + (end < size and pos[end] == SPACE)
    if start < size:
        found.append(Utterance(tree, start, size))
    return [one for one in found if not _is_report(one)]


def _ends_turn(tree: Tree, line: int, place: int) -> bool:
    """Whether a line break does more than wrap the text. `line` is the offset at which its line began."""
    is_wrapped = tree.offset[place] - line > WRAPPED or tree.word(place - 1) in terms.DETERMINERS
    return not is_wrapped or COLON in tree.norm[place + 2 : place + 4] or tree.word(place).count("\n") > 1


def _is_report(one: Utterance) -> bool:
    tree, start = one.tree, one.start
    follows_quote = start > 0 and tree.norm[start - 1] in QUOTES and tree.norm[start] not in QUOTES
    return follows_quote and len(one) < LONGEST_REPORT and not SAYING.isdisjoint(tree.lemmas[start : one.end])


def read_stories(nlp: Language, stories: Iterable[str]) -> dict[str, list[Utterance]]:
    """The last utterances of each story, as the pipeline parses them. Nothing, if it has no parser."""
    distinct = list(dict.fromkeys(stories))
    if not distinct:
        return {}
    others = [name for name in nlp.pipe_names if nlp.get_pipe_meta(name).factory not in ANALYSERS]
    docs = nlp.pipe((story[-LONGEST_STORY:] for story in distinct), disable=others)
    found = {}
    for story, doc in zip(distinct, docs, strict=True):
        if doc.has_annotation("DEP"):
            said = utterances(Tree.of(doc))
            found[story] = said[1:] if len(story) > LONGEST_STORY else said  # the first may be cut off
    return found
