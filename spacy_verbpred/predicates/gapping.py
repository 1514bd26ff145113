"""Clauses that leave out their verb: "Nina plays the violin and Omar the cello"."""

from dataclasses import replace

from ..language.tree import Tree, ids
from .clause import Kernel
from .phrases import arguments, extent, prepositional_objects

NOMINAL, NAMES, CONJUNCTS = ids("NOUN PROPN PRON NUM"), ids("PROPN"), ids("conj")
OBJECTS, APPOSITIONS, PREPOSITIONS = ids("dobj"), ids("appos"), ids("prep")


def with_gaps(tree: Tree, kernel: Kernel) -> list[Kernel]:
    """The kernel, and one more for each clause that borrows its verb."""
    gapped = []
    subject = tree.child(kernel.verb, CONJUNCTS)
    while subject is not None and tree.pos[subject] in NOMINAL and kernel.subjects:
        gapped += _around_subject(tree, kernel, subject)
        subject = tree.child(subject, CONJUNCTS)
    if len(kernel.objects) > 1:
        gapped += _among_objects(tree, kernel)
    if not gapped:
        return [kernel]
    rest = _without(kernel, {word for other in gapped for word in other.arguments})
    if kernel.passive:
        gapped = [replace(other, subjects=[], objects=other.subjects) for other in gapped]
    return [rest, *gapped]


def _around_subject(tree: Tree, kernel: Kernel, subject: int) -> list[Kernel]:
    """A noun that is joined to the verb may have an object, or the verb's own preposition: "and Ann to Rome"."""
    if (target := tree.child(subject, OBJECTS)) is not None:
        return [replace(kernel, subjects=[subject], objects=arguments(tree, target), clauses=[], obliques=[])]
    after = subject + 1  # it may hang on the noun or on the verb
    if after < len(tree.dep) and tree.dep[after] in PREPOSITIONS and kernel.obliques and not kernel.objects:
        obliques = prepositional_objects(tree, after)
        if obliques and obliques[0][0] == kernel.obliques[-1][0]:
            return [replace(kernel, subjects=[subject], clauses=[], obliques=obliques)]
    return []


def _among_objects(tree: Tree, kernel: Kernel) -> list[Kernel]:
    """spaCy's parser makes Omar a second object, and the cello his apposition, although no comma parts them."""
    name = kernel.objects[-1]
    target = tree.child(name, APPOSITIONS)
    if target is None or tree.pos[name] not in NAMES or tree.pos[kernel.objects[0]] in NAMES:
        return []
    if extent(tree, target)[0] != name + 1 or tree.pos[target] in NAMES:
        return []
    return [replace(kernel, subjects=[name], objects=[target], clauses=[], obliques=[])]


def _without(kernel: Kernel, taken: set[int]) -> Kernel:
    return replace(
        kernel,
        subjects=[word for word in kernel.subjects if word not in taken],
        objects=[word for word in kernel.objects if word not in taken],
        obliques=[(before, word) for before, word in kernel.obliques if word not in taken],
    )
