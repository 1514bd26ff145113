"""The encoder scores each word's role apart from its tree. The two together beat either alone."""

from typing import TYPE_CHECKING

from ..language.tree import Tree, each, ids
from .clause import PAST_OR_THIRD, Kernel

if TYPE_CHECKING:
    from ..encoder.reading import Reading

LISTED = ids("conj appos")
MODIFIERS = ids("compound amod det nmod nummod advmod prep punct aux")
# The verbs whose object may stand outside their own clause.
BORROWERS = ids("relcl acl conj xcomp")
(CONJ,) = each("conj")


def take_arguments(tree: Tree, kernel: Kernel, reading: "Reading") -> None:
    """What is left open here, the rules may lend."""
    verb = kernel.verb
    if verb in reading.passives:
        kernel.make_passive()
    subjects = _agreed(tree, reading.subjects.get(verb), kernel.subjects)
    objects = _agreed(tree, reading.objects.get(verb), kernel.objects)
    recipients = reading.recipients.get(verb, [])
    if not (kernel.objects or kernel.passive or tree.dep[verb] in BORROWERS):
        objects = []
    if tree.dep[verb] == CONJ and tree.tag[verb] in PAST_OR_THIRD and kernel.own_subject is None:
        subjects = []  # it shares those of the verb before it
    nominal = {*subjects, *objects, *recipients}
    kernel.subjects = subjects or [word for word in kernel.subjects if word not in nominal]
    kernel.objects = objects or [word for word in kernel.objects if word not in nominal]
    kernel.clauses = [word for word in kernel.clauses if word not in nominal]
    obliques = [oblique for oblique in kernel.obliques if oblique[1] not in nominal]
    kernel.obliques = [("to", word) for word in recipients] + obliques


def _agreed(tree: Tree, scored: list[int] | None, on_the_tree: list[int]) -> list[int]:
    """Rivals can claim one place. The tree decides between them, or none is taken."""
    if not scored or scored == on_the_tree:
        return scored or []
    dep = tree.dep
    scored = [word for word in scored if dep[word] not in MODIFIERS]
    if on_the_tree and on_the_tree[0] in scored:
        return sorted({*on_the_tree, *(word for word in scored if dep[word] == CONJ)})
    return scored if sum(dep[word] not in LISTED for word in scored) < 2 else []
