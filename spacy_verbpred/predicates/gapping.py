"""Clauses that leave out their verb: "Nina plays the violin and Omar the cello"."""

from dataclasses import replace

from ..language.tree import Tree, ids
from .clause import Kernel
from .phrases import arguments, extent, prepositional_objects

NOMINAL, NAMES, CONJUNCTS = ids("NOUN PROPN PRON NUM"), ids("PROPN"), ids("conj")
OBJECTS, APPOSITIONS, PREPOSITIONS = ids("dobj"), ids("appos"), ids("prep")


def with_gaps(tree: Tree, kernel: Kernel) -> list[Kernel]:
    """The kernel, and one more for each clause that borrows its verb."""
    subject = tree.child(kernel.verb, CONJUNCTS)
    if subject is None and len(kernel.objects) < 2:
        return [kernel]
    gapped = []
    while subject is not None and tree.pos[subject] in NOMINAL and kernel.subjects:
        if (target := tree.child(subject, OBJECTS)) is not None:
            gapped.append(replace(kernel, subjects=[subject], objects=arguments(tree, target), clauses=[], obliques=[]))
        elif (preposition := _preposition_after(tree, subject)) is not None and kernel.obliques:
            obliques = prepositional_objects(tree, preposition)
            if obliques and obliques[0][0] == kernel.obliques[-1][0] and not kernel.objects:
                gapped.append(replace(kernel, subjects=[subject], objects=[], clauses=[], obliques=obliques))
        subject = tree.child(subject, CONJUNCTS)
    if len(kernel.objects) > 1:
        gapped += _among_objects(tree, kernel)
    if not gapped:
        return [kernel]
    taken = {
        word for other in gapped for word in other.subjects + other.objects + [target for _, target in other.obliques]
    }
    if kernel.passive:
        gapped = [replace(other, subjects=[], objects=other.subjects) for other in gapped]
    subjects, objects = ([word for word in words if word not in taken] for words in (kernel.subjects, kernel.objects))
    obliques = [oblique for oblique in kernel.obliques if oblique[1] not in taken]
    return [replace(kernel, subjects=subjects, objects=objects, obliques=obliques), *gapped]


def _preposition_after(tree: Tree, subject: int) -> int | None:
    """The "to" of "and Ann to Rome", which may hang on Ann or on the verb."""
    after = subject + 1
    return after if after < len(tree.dep) and tree.dep[after] in PREPOSITIONS else None


def _among_objects(tree: Tree, kernel: Kernel) -> list[Kernel]:
    """spaCy's parser makes Omar a second object, and the cello his apposition, although no comma parts them."""
    name = kernel.objects[-1]
    target = tree.child(name, APPOSITIONS)
    if target is None or tree.pos[name] not in NAMES or tree.pos[kernel.objects[0]] in NAMES:
        return []
    adjacent = extent(tree, target)[0] == name + 1 and tree.pos[target] not in NAMES
    return [replace(kernel, subjects=[name], objects=[target], clauses=[], obliques=[])] * adjacent
