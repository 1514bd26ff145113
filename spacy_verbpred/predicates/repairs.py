"""Changes to a tree before the rules read it: helping words go under their real verb, and conjuncts to their like."""

from bisect import insort

from spacy.strings import get_string_id

from ..language.tree import Tree, each, ids, where
from ..language.words import AUXILIARIES, AUXILIARY_LEMMAS, CLIPPED, MODALS
from .phrases import CONJUNCTIONS, DETERMINERS, SUBJECTS
from .verbs import KnownVerbs

_APOSTROPHES = ["", *"'’‘´`ʼ′", "&#39;", "&#039;", "&#x27;", "&#8217;", "&apos;", "&rsquo;"]
# What spaCy leaves as one token, in capitals or with an odd apostrophe, and the lemma of each.
CONTRACTIONS = {
    get_string_id(f"{stem}n{apostrophe}t"): AUXILIARY_LEMMAS[stem]
    for stem in [*AUXILIARIES, *CLIPPED]
    for apostrophe in _APOSTROPHES
} | {get_string_id("cannot"): "can"}
GOING, TO = ids("going gon goin goin'"), ids("to na")
HALF_MODALS, NOT = ids("need dare"), each("not")
SPECIAL = GOING.union(HALF_MODALS, CONTRACTIONS)
PARTICIPLES, SKIPPED = ids("VBG VBN VBD"), ids("ADV PRON SPACE")
AUX, AUXPASS, DOBJ, POBJ, VERB, VB, VBN, MD = each("aux auxpass dobj pobj VERB VB VBN MD")
CONJ, PREP, ADP, PROPN = each("conj prep ADP PROPN")
DIRECTIONS = ids("to for from")
CONJUNCTS = ids("conj")
REACH = 3  # words from a contraction to its verb


def repair(tree: Tree, known: KnownVerbs) -> None:
    for word in where(tree.norm, SPECIAL):
        if tree.norm[word] in GOING:
            _read_going_to(tree, word)
        elif tree.norm[word] in HALF_MODALS:
            _read_need_not(tree, word)
        else:
            _read_contraction(tree, word, known)
    for word in where(tree.dep, CONJUNCTS):
        if tree.dep[tree.head[word]] == POBJ:
            _read_parallel_phrases(tree, word)


def _read_going_to(tree: Tree, going: int) -> None:
    """In "I am not going to pay", nobody goes."""
    to = going + 1
    if to < len(tree.norm) and tree.norm[to] in TO and tree.dep[to] == AUX:
        verb = tree.head[to]
        if tree.head[verb] == going and verb > to:
            _make_helper(tree, going, verb)


def _read_need_not(tree: Tree, need: int) -> None:
    """In "You need not leave", "need" is a modal."""
    verb = need + 2
    if tree.norm[need + 1 : verb] == NOT and verb < len(tree.tag) and tree.tag[verb] == VB and tree.head[verb] == need:
        _make_helper(tree, need, verb)
        tree.tag[need] = MD


def _read_contraction(tree: Tree, word: int, known: KnownVerbs) -> None:
    """The parser has never seen "DIDN'T", and may have made anything of it and of the verb after it."""
    lemma = CONTRACTIONS[tree.norm[word]]
    tree.lemmas[word], tree.pos[word] = tree.strings.add(lemma), VERB
    following = range(word + 1, len(tree.pos))[:REACH]
    verb = next((other for other in following if tree.pos[other] not in SKIPPED), None)
    if verb is None:
        return
    if lemma in ("be", "have"):
        helps = tree.tag[verb] in PARTICIPLES
    else:
        helps = tree.pos[verb] == VERB or known.base(tree.lemma(verb)) in known.transitive
    if helps and tree.dep[verb] not in (AUX, AUXPASS):
        if tree.pos[verb] != VERB:
            tree.pos[verb], tree.tag[verb] = VERB, VB
            for child in tree.children[verb]:
                tree.dep[child] = DOBJ if tree.dep[child] == POBJ else tree.dep[child]
        _make_helper(tree, word, verb)
        tree.tag[word] = MD if lemma in MODALS else VB
        tree.dep[word] = AUXPASS if lemma == "be" and tree.tag[verb] == VBN else AUX
    elif helps and not _is_above(tree, word, verb):  # "WON'T be paid"
        _make_helper(tree, word, tree.head[verb])


def _read_parallel_phrases(tree: Tree, second: int) -> None:
    """In "by rebels in May and pirates in June", the pirates go with the rebels, and not with May."""
    inner = tree.head[second]
    preposition = tree.head[inner]
    if not preposition or tree.norm[second + 1 : second + 2] != [tree.norm[preposition]] or tree.pos[second + 1] != ADP:
        return
    first, conjunction = preposition - 1, tree.child(inner, CONJUNCTIONS)
    if tree.pos[first] == VERB:  # "Tom went to Paris and Ann to Rome"
        subject = tree.child(first, SUBJECTS)
        is_parallel = subject is not None and tree.pos[subject] == tree.pos[second] == PROPN
        is_parallel &= tree.norm[preposition] in DIRECTIONS
    else:
        is_parallel = _shape(tree, first) == _shape(tree, second) != _shape(tree, inner)
    if is_parallel and conjunction is not None and not _is_above(tree, second, first):
        attach(tree, second, first, CONJ)
        attach(tree, conjunction, first, tree.dep[conjunction])
        if tree.pos[first] == VERB and not _is_above(tree, second + 1, second):
            attach(tree, second + 1, second, PREP)


def _shape(tree: Tree, noun: int) -> tuple[int, int | None]:
    determiner = tree.child(noun, DETERMINERS)
    return tree.tag[noun], None if determiner is None else tree.norm[determiner]


def _make_helper(tree: Tree, helper: int, verb: int) -> None:
    """Hang the helper and its dependents on the verb, which takes its place if it was the higher."""
    if _is_above(tree, helper, verb):
        is_root = tree.head[helper] == helper
        attach(tree, verb, verb if is_root else tree.head[helper], tree.dep[helper])
    for child in list(tree.children[helper]):
        attach(tree, child, verb, tree.dep[child])
    attach(tree, helper, verb, AUX)


def _is_above(tree: Tree, upper: int, word: int) -> bool:
    while word != upper and tree.head[word] != word:
        word = tree.head[word]
    return word == upper


def attach(tree: Tree, word: int, head: int, relation: int) -> None:
    if tree.head[word] != word:
        tree.children[tree.head[word]].remove(word)
    tree.head[word], tree.dep[word] = head, relation
    if head != word:
        insort(tree.children[head], word)
