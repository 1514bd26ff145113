"""What the encoder makes of a text."""

from collections.abc import Iterator, Sequence
from itertools import accumulate

import numpy as np
from spacy.strings import StringStore

from ..language.tree import CLAUSAL, HELPERS, Tree, ids
from ..language.words import THIRD_PERSON
from .heads import Analysis, Heads
from .outputs import ROLES, Outputs
from .trees import rooted
from .words import Words, sentence_ends

PARTICLES = ids("prt")
Placed = list[tuple[int, Outputs]]  # each window, after the number of its first word


class Reading:
    """Words are known by their numbers in `tree`. Arguments are nominal, and in the active voice."""

    def __init__(self, heads: Heads, words: Words, windows: Sequence[Outputs], strings: StringStore) -> None:
        self._heads, self._words = heads, [word.lower() for word in words.texts]
        placed = list(zip(accumulate((len(outputs.tags) for outputs in windows), initial=0), windows, strict=False))
        for start, outputs in placed:
            for end in sentence_ends(words, start, start + len(outputs.tags)):
                _keep_apart(outputs, end - start)
        self.happened: list[float] = _joined(windows, "happened").tolist()
        self._senses, self._types, self._joins = (_joined(windows, name) for name in ("senses", "types", "joins"))
        analyses = list(map(heads.analysis, self._words, _joined(windows, "tags").tolist()))
        self.passives = {word for word, analysis in enumerate(analyses) if analysis.passive}
        self.tree = self._tree(words, analyses, placed, strings)
        _, self.subjects, self.objects, self.recipients = self._arguments(placed)
        # Each pronoun's possible antecedents, with their chances. What is left is the chance that it has none.
        pronouns, mentions = _joined(windows, "pronouns"), _joined(windows, "mentions")
        self.antecedents = {
            word: heads.antecedents(word, pronouns[word], mentions)
            for word, text in enumerate(self._words)
            if text in THIRD_PERSON and analyses[word].pos == "PRON"
        }

    def type_of(self, noun: int) -> str:
        return self._heads.type_of(self._types[noun], self._heads.lexicon.prior_rows(self._words, noun))

    def meanings(self, verb: int) -> list[tuple[int, float]]:
        """Numbers in `Encoder.meanings`, with their probabilities, the likeliest first. Empty for an unknown verb."""
        entries = self._heads.lexicon.verb_entries(self.tree.lemma(verb), self._words, verb)
        if (particle := self.tree.child(verb, PARTICLES)) is not None:
            entries = [(entry, last) for entry, last in entries if self._words[particle] in entry.split()] or entries
        bonuses = [(entry, 0.0 if last == verb else self._joins.item(last)) for entry, last in entries]
        return self._heads.meanings(self._senses[verb], bonuses)

    def sense_vector(self, verb: int) -> np.ndarray:
        return self._senses[verb]

    def _tree(self, words: Words, analyses: list[Analysis], placed: Placed, strings: StringStore) -> Tree:
        governors, relations = [], []
        for start, outputs in placed:
            governors += [start + head for head in rooted(outputs.arcs)]
            relations += [self._heads.relations[relation] for relation in outputs.relations.tolist()]
        relations = ["ROOT" if head == word else relations[word] for word, head in enumerate(governors)]
        pos, tag, lemmas, norm, _ = zip(*analyses, strict=True) if analyses else [()] * len(Analysis._fields)
        columns = {"pos": pos, "tag": tag, "dep": relations, "lemmas": lemmas, "norm": norm, "orth": words.texts}
        return Tree(
            strings,
            **{name: list(map(strings.add, column)) for name, column in columns.items()},
            entity=[0] * len(governors),
            offset=words.starts,
            end=words.ends,
            head=governors,
        )

    def _arguments(self, placed: Placed) -> list[dict[int, list[int]]]:
        """For each of `ROLES`, the words that have it for each verb."""
        by_role: list[dict[int, list[int]]] = [{} for _ in ROLES]
        for verb, argument, role in _roles(placed):
            if verb != argument and self.tree.pos[verb] in CLAUSAL and self.tree.dep[verb] not in HELPERS:
                by_role[role].setdefault(verb, []).append(argument)
        return by_role


def _keep_apart(outputs: Outputs, end: int) -> None:
    """No word hangs on a word of another sentence, or is its argument."""
    outputs.arcs[:end, end:] = outputs.arcs[end:, :end] = -np.inf
    outputs.roles[:end, end:] = outputs.roles[end:, :end] = 0


def _roles(placed: Placed) -> Iterator[tuple[int, int, int]]:
    for start, outputs in placed:
        verbs, arguments = outputs.roles.nonzero()
        roles = outputs.roles[verbs, arguments]
        for verb, argument, role in zip(verbs.tolist(), arguments.tolist(), roles.tolist(), strict=True):
            yield start + verb, start + argument, role


def _joined(windows: Sequence[Outputs], name: str) -> np.ndarray:
    """One output's rows for all the words."""
    if len(windows) == 1:
        return getattr(windows[0], name)
    return np.concatenate([getattr(outputs, name) for outputs in windows] or [[]])
