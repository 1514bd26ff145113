"""What the encoder makes of a text."""

from collections.abc import Iterable

import numpy as np
from spacy.strings import StringStore

from ..language.tree import Tree, ids
from ..language.words import THIRD_PERSON
from .heads import Heads
from .outputs import ROLES, Outputs
from .trees import rooted
from .words import Words, sentence_ends

CLAUSAL, HELPERS, PARTICLES = ids("VERB AUX"), ids("aux auxpass"), ids("prt")


class Reading:
    """Words are known by their numbers in `tree`. Arguments are nominal, and in the active voice."""

    def __init__(self, heads: Heads, words: Words, windows: Iterable[Outputs], strings: StringStore) -> None:
        self._heads, self._words = heads, [word.lower() for word in words.texts]
        self.happened: list[float] = []
        self._joins: list[float] = []
        tags: list[int] = []
        governors: list[int] = []
        relations: list[str] = []
        roles: list[tuple[int, int, int]] = []
        vectors: list[tuple[np.ndarray, ...]] = []
        for outputs in windows:
            start = len(tags)
            tags += outputs.tags.tolist()
            for end in sentence_ends(words, start, len(tags)):
                _keep_apart(outputs, end - start)
            for word, (head, relation) in enumerate(zip(rooted(outputs.arcs), outputs.relations.tolist(), strict=True)):
                governors.append(start + head)
                relations.append("ROOT" if head == word else heads.relations[relation])
            verbs, arguments = outputs.roles.nonzero()
            found = zip(verbs.tolist(), arguments.tolist(), outputs.roles[verbs, arguments].tolist(), strict=True)
            roles += [(start + verb, start + argument, role) for verb, argument, role in found if verb != argument]
            self.happened += outputs.happened.tolist()
            self._joins += outputs.joins.tolist()
            vectors.append((outputs.senses, outputs.types, outputs.pronouns, outputs.mentions))
        self._senses, self._types, pronouns, mentions = _joined(vectors)

        analyses = list(map(heads.analysis, self._words, tags))
        pos, tag, lemmas, norm, passive = zip(*analyses, strict=True) if analyses else [()] * 5
        columns = {"pos": pos, "tag": tag, "dep": relations, "lemmas": lemmas, "norm": norm, "orth": words.texts}
        self.tree = tree = Tree(
            strings,
            **{name: list(map(strings.add, column)) for name, column in columns.items()},
            entity=[0] * len(tags),
            offset=words.starts,
            end=words.ends,
            head=governors,
        )
        self.passives = {word for word, is_passive in enumerate(passive) if is_passive}
        by_role: list[dict[int, list[int]]] = [{} for _ in ROLES]
        for verb, argument, role in roles:
            if tree.pos[verb] in CLAUSAL and tree.dep[verb] not in HELPERS:
                by_role[role].setdefault(verb, []).append(argument)
        _, self.subjects, self.objects, self.recipients = by_role
        # Each pronoun's possible antecedents, with their chances. What is left is the chance that it has none.
        self.antecedents = {
            word: heads.antecedents(word, pronouns[word], mentions)
            for word, text in enumerate(self._words)
            if text in THIRD_PERSON and pos[word] == "PRON"
        }

    def type_of(self, noun: int) -> str:
        return self._heads.type_of(self._types[noun], self._heads.lexicon.prior_rows(self._words, noun))

    def meanings(self, verb: int) -> list[tuple[int, float]]:
        """Numbers in `Encoder.meanings`, with their probabilities, the likeliest first. Empty for an unknown verb."""
        entries = self._heads.lexicon.verb_entries(self.tree.lemma(verb), self._words, verb)
        if (particle := self.tree.child(verb, PARTICLES)) is not None:
            entries = [(entry, last) for entry, last in entries if self._words[particle] in entry.split()] or entries
        bonuses = [(entry, 0.0 if last == verb else self._joins[last]) for entry, last in entries]
        return self._heads.meanings(self._senses[verb], bonuses)

    def sense_vector(self, verb: int) -> np.ndarray:
        return self._senses[verb]


def _keep_apart(outputs: Outputs, end: int) -> None:
    """No word hangs on a word of another sentence, or is its argument."""
    outputs.arcs[:end, end:] = outputs.arcs[end:, :end] = -np.inf
    outputs.roles[:end, end:] = outputs.roles[end:, :end] = 0


def _joined(windows: list[tuple[np.ndarray, ...]]) -> Iterable[np.ndarray]:
    if len(windows) == 1:
        return windows[0]
    return map(np.concatenate, zip(*windows, strict=True)) if windows else np.zeros((4, 0))
