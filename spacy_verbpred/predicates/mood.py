"""Whether a clause states, asks or commands."""

from ..language import words
from ..language.tree import HELPERS, Tree, each, ids, where
from .clause import SUBJECTS, Kernel
from .repairs import CONTRACTIONS

QUESTION_MARKS = ids("? ?? ??? ???? ?! !? ?!? ?!! ??! ?!?! ...? ..? ？")
OPENING_VERBS = ids(words.AUXILIARIES).union(ids("'s 're ai"), CONTRACTIONS)
QUESTION_WORDS = ids(words.QUESTION_WORDS)
BEFORE_A_QUESTION = ids("PUNCT SPACE INTJ CCONJ X")
DO = ids("do don't dont don’t")
# "Thank you" and "Hope it helps" have only dropped their "I".
NOT_COMMANDS = words.word_set("thank hope guess wish got want")
ROOT, CONJ, XCOMP, CCOMP, PARATAXIS, VB = each("ROOT conj xcomp ccomp parataxis VB")
QUOTE, NOR = each("`` nor")


def asked(tree: Tree) -> set[int]:
    """The top word of each clause that a question mark ends."""
    return {_top(tree, mark) for mark in where(tree.norm, QUESTION_MARKS) if mark}


def _top(tree: Tree, mark: int) -> int:
    """It stays inside a quotation or a second sentence: 'She asked, "He left?"', "I have one, will it do?"."""
    word, head = mark - 1, tree.head
    while head[word] != word and head[word] < mark:
        if tree.dep[word] in (CCOMP, PARATAXIS) and QUOTE in tree.tag[head[word] : word]:
            break
        helper, subject = tree.child(word, HELPERS), tree.child(word, SUBJECTS)
        if helper is not None and subject is not None and head[word] < helper < subject:
            break
        word = head[word]
    return word


def mood(tree: Tree, kernel: Kernel, governor: Kernel | None, questions: set[int]) -> str:
    verb = kernel.verb
    relation = tree.dep[verb]
    if verb in questions:
        return "question"
    if relation == XCOMP:
        return governor.mood if governor else "statement"
    if relation == CONJ and governor and (kernel.own_subject is None or governor.mood == "question"):
        if governor.mood != "statement" or kernel.grammatical_subjects or governor.own_subject is None:
            return governor.mood
    elif relation == CCOMP and governor and verb > governor.verb and QUOTE not in tree.tag[governor.verb : verb]:
        return governor.mood if governor.lemma in ("let", "think", "suppose") else "statement"
    elif relation not in (ROOT, CONJ, CCOMP, PARATAXIS):
        return "statement"
    if kernel.own_subject is None:
        return "command" if _is_imperative(tree, kernel) else "statement"
    return "question" if _is_inverted(tree, kernel, kernel.own_subject) else "statement"


def _is_imperative(tree: Tree, kernel: Kernel) -> bool:
    helper = kernel.auxiliary
    if tree.tag[kernel.verb] != VB or kernel.marker is not None or kernel.lemma in NOT_COMMANDS:
        return False
    return helper is None or (tree.norm[helper] in DO and kernel.lemma not in ("know", "like", "care"))


def _is_inverted(tree: Tree, kernel: Kernel, subject: int) -> bool:
    """Posts leave out the question mark. "Never did he pay" and "Here is a list" are inverted too, but ask nothing."""
    opening = kernel.verb if kernel.auxiliary is None else kernel.auxiliary
    if opening > min(subject, kernel.verb) or tree.norm[opening] not in OPENING_VERBS:
        return False
    if kernel.auxiliary is None and kernel.lemma != "be":
        return False
    before = [child for child in tree.children[kernel.verb] if child < opening]
    if opening and tree.norm[opening - 1] == NOR:
        return False
    return all(tree.pos[word] in BEFORE_A_QUESTION for word in before) or any(
        tree.norm[word] in QUESTION_WORDS or tree.norm[word - 1] in QUESTION_WORDS for word in before
    )
