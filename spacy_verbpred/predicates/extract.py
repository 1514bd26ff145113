"""From kernels to typed verbs: one for each subject and object."""

from collections.abc import Iterator

from ..language.tree import Tree
from .clause import Kernel
from .phrases import is_negative
from .types import ArgumentTypes

# Subject, its type, preposition, object, its type, and whether the whole is negated.
Typed = tuple[int | None, str | None, str | None, int | None, str | None, bool]


def typed_verbs(tree: Tree, kernel: Kernel, types: ArgumentTypes) -> Iterator[Typed]:
    """The verb's main one comes first: its direct object, else its clause, else its first preposition."""
    complements: list[tuple[str | None, int | None, str | None, bool]] = []
    negated = kernel.negated
    for token in kernel.objects:
        complements.append((None, token, types.of(tree, token), negated or is_negative(tree, token)))
    if complements:
        # "Put no salt in the pot" denies the whole clause, where "left with no money" denies only its phrase.
        negated = all(complement[3] for complement in complements)
    for token in kernel.clauses:
        complements.append((None, token, "clause", negated))
    for preposition, token in kernel.obliques:
        complements.append((preposition, token, types.of(tree, token), negated or is_negative(tree, token)))
    complements = complements or [(None, None, None, negated)]
    subjects: list[int] | list[None] = kernel.subjects or [None]
    for subject in subjects:
        subject_type = None if subject is None else types.of(tree, subject)
        nobody = subject is not None and is_negative(tree, subject)
        for words, target, object_type, denied in complements:
            yield subject, subject_type, words, target, object_type, denied or nobody
