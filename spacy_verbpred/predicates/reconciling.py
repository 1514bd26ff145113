"""The encoder predicts tags, arcs and arguments apart. Where they contradict each other, these settle it."""

from typing import TYPE_CHECKING

from ..language.inflection import verb_base
from ..language.tree import Tree, each, ids, where
from .clause import PAST_OR_THIRD
from .repairs import attach

if TYPE_CHECKING:
    from ..encoder.reading import Reading

MODIFIERS, OBJECTS, PASSIVE_HELPERS = ids("amod compound"), ids("dobj"), ids("auxpass")
ANY_SUBJECTS = ids("nsubj nsubjpass csubj expl")
NSUBJ, NSUBJPASS, DOBJ, XCOMP = each("nsubj nsubjpass dobj xcomp")
VERB, ADJ, NOUN, VB, VBG, VBN = each("VERB ADJ NOUN VB VBG VBN")


def reconcile(tree: Tree, reading: "Reading") -> None:
    for word in where(tree.dep, MODIFIERS):
        if tree.tag[word] == VB:
            _restore_command(tree, word)
        elif tree.tag[word] == VBG:
            _restore_gerund(tree, word, reading)
    for helper in where(tree.dep, PASSIVE_HELPERS):
        _restore_passive(tree, helper)
    for noun in where(tree.dep, OBJECTS):
        if noun + 1 == tree.head[noun]:
            _restore_subject(tree, noun, reading)


def _restore_command(tree: Tree, verb: int) -> None:
    """The "Cut" of "Cut taxes!" is tagged as a bare verb, and yet hangs on the noun."""
    noun = tree.head[verb]
    if tree.head[noun] == noun and tree.children[noun][0] == verb < noun and tree.pos[noun] != VERB:
        attach(tree, verb, verb, tree.dep[noun])
        attach(tree, noun, verb, DOBJ)


def _restore_gerund(tree: Tree, verb: int, reading: "Reading") -> None:
    """In "He quit smoking cigars", the smoking has a subject and an object, and yet hangs on that object."""
    noun, before = tree.head[verb], verb - 1
    is_between = tree.dep[noun] == DOBJ and tree.head[noun] == before
    if is_between and verb in reading.subjects and noun in reading.objects.get(verb, ()):
        attach(tree, verb, before, XCOMP)
        attach(tree, noun, verb, DOBJ)
        reading.objects.pop(before, None)


def _restore_passive(tree: Tree, helper: int) -> None:
    """In "He was hurt", the "was" marks a passive, and yet "hurt" is tagged as an adjective."""
    word = tree.head[helper]
    if tree.pos[word] == ADJ:
        tree.pos[word], tree.tag[word] = VERB, VBN
        tree.lemmas[word] = tree.strings.add(verb_base(tree.word(word)))
        for subject in [child for child in tree.children[helper] + tree.children[word] if tree.dep[child] == NSUBJ]:
            attach(tree, subject, word, NSUBJPASS)


def _restore_subject(tree: Tree, noun: int, reading: "Reading") -> None:
    """A noun just before a main verb that has no subject is no object."""
    verb = tree.head[noun]
    is_main = tree.head[verb] == verb and tree.tag[verb] in PAST_OR_THIRD
    if is_main and tree.pos[noun] == NOUN and verb not in reading.subjects and tree.child(verb, ANY_SUBJECTS) is None:
        tree.dep[noun] = NSUBJ
        reading.subjects[verb] = [noun]
