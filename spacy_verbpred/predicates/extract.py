"""From a tree to its typed verbs: one for each subject and object. The build and the component share this."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from ..language.tree import Tree, ids
from . import negation
from .clause import Kernel
from .gapping import with_gaps
from .kernels import kernels
from .signatures import Signature, slots
from .types import ArgumentTypes
from .verbs import KnownVerbs

if TYPE_CHECKING:
    from ..encoder.reading import Reading

SUBJECTS, DESCRIPTIONS = ids("nsubj nsubjpass"), ids("relcl acl amod")


@dataclass(slots=True)
class TypedVerb:
    subject: int | None
    subject_type: str | None
    preposition: str | None
    object: int | None
    object_type: str | None
    negated: bool

    @property
    def slots(self) -> Signature:
        return slots(self.subject, self.subject_type, self.object, self.object_type)


@dataclass(slots=True)
class Verb:
    kernel: Kernel
    typed: list[TypedVerb]  # the main one first: that of its direct object, else its clause, else its first preposition


def extract(tree: Tree, known: KnownVerbs, types: ArgumentTypes, reading: "Reading | None" = None) -> list[Verb]:
    """The verbs in text order. With a reading, whose tree this must be, arguments and types are the encoder's."""
    suspects, verbs = negation.near_signs(tree), []
    for kernel in kernels(tree, known, reading):
        typed: list[TypedVerb] = []
        for clause in with_gaps(tree, kernel):
            found = _typed_verbs(tree, clause, types, reading)
            if suspects:
                _deny(tree, clause, found, suspects)
            typed += found
        verbs.append(Verb(kernel, typed))
    return verbs


def _typed_verbs(tree: Tree, kernel: Kernel, types: ArgumentTypes, reading: "Reading | None") -> list[TypedVerb]:
    complements: list[tuple[str | None, int | None, str | None]] = []
    for word in kernel.objects:
        complements.append((None, word, types.of(tree, word, reading)))
    for word in kernel.clauses:
        complements.append((None, word, "clause"))
    for before, word in kernel.obliques:
        complements.append((before, word, types.of(tree, word, reading)))
    complements = complements or [(None, None, None)]
    subjects: list[int] | list[None] = kernel.subjects or [None]
    found = []
    for subject in subjects:
        subject_type = None if subject is None else types.of(tree, subject, reading)
        for preposition, target, object_type in complements:
            found.append(TypedVerb(subject, subject_type, preposition, target, object_type, kernel.negated))
    return found


def _deny(tree: Tree, kernel: Kernel, found: list[TypedVerb], suspects: set[int]) -> None:
    """ "Put no salt in the pot" denies the whole clause, where "left with no money" denies only its phrase."""
    denied = set()
    for word in suspects.intersection(kernel.arguments):
        if negation.is_negative(tree, word):
            denied.add(word)
    if not (denied or kernel.negated):
        return
    noun = tree.head[kernel.verb]
    if tree.dep[kernel.verb] in DESCRIPTIONS and tree.dep[noun] in SUBJECTS:
        denied.discard(noun)  # "No dog that barks bites" doesn't deny the barking
    whole_clause = kernel.negated or (bool(kernel.objects) and denied.issuperset(kernel.objects))
    whole_clause |= any(tree.norm[word] in negation.CIRCUMSTANCES for _, word in kernel.obliques if word in denied)
    for typed in found:
        is_excepted = typed.object is not None and negation.is_contrasted(tree, typed.object)
        typed.negated = typed.subject in denied or typed.object in denied or (whole_clause and not is_excepted)
