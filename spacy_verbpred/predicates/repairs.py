"""Changes to a tree that put a clause's helping words under its real verb."""

from bisect import insort

from ..language.tree import Tree, each, ids
from ..language.words import MODALS
from .verbs import KnownVerbs

_STEMS = {"be": "is are was were ai", "do": "do does did", "have": "has have had", "can": "ca", "will": "wo"}
_STEMS |= {modal: modal for modal in ("could", "would", "should", "must")}
_APOSTROPHES = ["", *"'’‘´`ʼ′", "&#39;", "&#039;", "&#x27;", "&#8217;", "&apos;", "&rsquo;"]
# What spaCy leaves as one token, in capitals or with an odd apostrophe, and the lemma of each.
CONTRACTIONS = {
    each(f"{stem}n{apostrophe}t")[0]: lemma
    for lemma, stems in _STEMS.items()
    for stem in stems.split()
    for apostrophe in _APOSTROPHES
} | {each("cannot")[0]: "can"}
GOING, TO = ids("going gon goin goin'"), ids("to na")
SPECIAL = GOING.union(CONTRACTIONS)
PARTICIPLES, SKIPPED = ids("VBG VBN VBD"), ids("ADV PRON SPACE")
AUX, AUXPASS, DOBJ, POBJ, VERB, VB, VBN, MD = each("aux auxpass dobj pobj VERB VB VBN MD")
REACH = 3  # words from a contraction to its verb


def repair(tree: Tree, known: KnownVerbs) -> None:
    special = SPECIAL.intersection(tree.norm)
    for word, norm in enumerate(tree.norm) if special else ():
        if norm in GOING:
            _read_going_to(tree, word)
        elif norm in special:
            _read_contraction(tree, word, known)


def _read_going_to(tree: Tree, going: int) -> None:
    """In "I am not going to pay", nobody goes."""
    to = going + 1
    if to < len(tree.norm) and tree.norm[to] in TO and tree.dep[to] == AUX:
        verb = tree.head[to]
        if tree.head[verb] == going and verb > to:
            _make_helper(tree, going, verb)


def _read_contraction(tree: Tree, word: int, known: KnownVerbs) -> None:
    """The parser has never seen "DIDN'T", and may have made anything of it and of the verb after it."""
    lemma = CONTRACTIONS[tree.norm[word]]
    tree.lemmas[word], tree.pos[word] = tree.strings.add(lemma), VERB
    verb = next((i for i in range(word + 1, len(tree.pos))[:REACH] if tree.pos[i] not in SKIPPED), None)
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


def _make_helper(tree: Tree, helper: int, verb: int) -> None:
    """Hang the helper and its dependents on the verb, which takes its place if it was the higher."""
    if _is_above(tree, helper, verb):
        is_root = tree.head[helper] == helper
        _attach(tree, verb, verb if is_root else tree.head[helper], tree.dep[helper])
    for child in list(tree.children[helper]):
        _attach(tree, child, verb, tree.dep[child])
    _attach(tree, helper, verb, AUX)


def _is_above(tree: Tree, upper: int, word: int) -> bool:
    while word != upper and tree.head[word] != word:
        word = tree.head[word]
    return word == upper


def _attach(tree: Tree, word: int, head: int, relation: int) -> None:
    if tree.head[word] != word:
        tree.children[tree.head[word]].remove(word)
    tree.head[word], tree.dep[word] = head, relation
    if head != word:
        insort(tree.children[head], word)
