"""Sentence kernels: each verb with its subjects and objects, those that other clauses lend it included."""

from typing import TYPE_CHECKING

from ..language.tree import CLAUSAL, Tree, each, ids, where
from . import conjuncts, embedding, relatives
from .clause import PAST_OR_THIRD, Found, Kernel, own_kernel
from .mood import asked, mood
from .phrases import arguments
from .reconciling import reconcile
from .repairs import repair
from .roles import take_arguments
from .verbs import KnownVerbs

if TYPE_CHECKING:
    from ..encoder.reading import Reading

NO_CLAUSE = ids("aux auxpass prep compound")  # the last two for "according to" and "drinking water"
NOMINAL_SUBJECTS, ARGUMENTS = ids("nsubj"), ids("nsubj dobj")
CONJ, XCOMP, CCOMP, PCOMP, ADVCL, RELCL, ACL, ACOMP = each("conj xcomp ccomp pcomp advcl relcl acl acomp")
PARATAXIS, NSUBJ, AMOD, MD, VBN, ADJ, UNQUOTE = each("parataxis nsubj amod MD VBN ADJ ''")
ENDS_OF_SPEECH = ids(", .")  # tags


def kernels(tree: Tree, known: KnownVerbs, reading: "Reading | None" = None) -> list[Kernel]:
    """A kernel for each verb, in text order. The tree is repaired in place."""
    repair(tree, known)
    if reading:
        reconcile(tree, reading)
    verbs = _verbs(tree, known)
    if not reading and (mistagged := _mistagged_verbs(tree, known)):
        verbs = sorted(mistagged.union(verbs))
    found = {verb: own_kernel(tree, verb, known) for verb in verbs}
    questions = asked(tree)
    for verb in _from_the_top(tree, found):
        kernel = found[verb]
        if reading is None:
            _read_bare_participle(tree, kernel, known)
        else:
            take_arguments(tree, kernel, reading)
        if kernel.objects and tree.tag[verb - 1] == UNQUOTE:
            _find_speaker(tree, kernel)
        if kernel.clauses and not kernel.objects:
            _raise_small_clause(tree, kernel)
        head = tree.head[verb]
        if head != verb:
            _read_in_its_place(tree, kernel, found, known)
        kernel.mood = mood(tree, kernel, found.get(head), questions)
        if kernel.mood == "command" and kernel.own_subject is None and tree.dep[verb] != XCOMP:
            kernel.subjects = []
    for kernel in found.values():
        if kernel.passive and kernel.stranded == kernel.verb + 1:  # "The complaint was dealt with"
            kernel.obliques[:0] = [(tree.word(kernel.verb + 1), word) for word in kernel.objects]
            kernel.objects = []
    return list(found.values())


def _verbs(tree: Tree, known: KnownVerbs) -> list[int]:
    dep, tag = tree.dep, tree.tag
    return [
        word
        for word in where(tree.pos, CLAUSAL)
        if dep[word] not in NO_CLAUSE
        and tag[word] != MD
        and (dep[word] != AMOD or relatives.is_participle(tree, word, known))
    ]


def _mistagged_verbs(tree: Tree, known: KnownVerbs) -> set[int]:
    """Where the parser gives arguments to a word that the tagger didn't call a verb, the parser is mostly right."""
    pos, dep, found = tree.pos, tree.dep, set()
    for word in where(dep, ARGUMENTS):
        if pos[head := tree.head[word]] not in CLAUSAL:
            is_small_clause = dep[word] == NSUBJ and (dep[head] == CCOMP or pos[head] == ADJ)
            if not is_small_clause and known.base(tree.verb_lemma(head)) in known.transitive:
                found.add(head)
    return found


def _from_the_top(tree: Tree, found: Found) -> list[int]:
    """The verbs, each after those above it, since it may borrow from them."""
    ordered: list[int] = []
    seen: set[int] = set()
    for word in found:
        path = []
        while word not in seen:
            seen.add(word)
            if word in found:
                path.append(word)
            word = tree.head[word]
        ordered += reversed(path)
    return ordered


def _read_bare_participle(tree: Tree, kernel: Kernel, known: KnownVerbs) -> None:
    bare = tree.tag[kernel.verb] == VBN and kernel.auxiliary is None and not (kernel.objects or kernel.clauses)
    if bare and tree.dep[kernel.verb] != CONJ and known.transitive.get(kernel.lemma):
        kernel.make_passive()


def _find_speaker(tree: Tree, kernel: Kernel) -> None:
    """In '"No!" shouted the girl', nobody shouts a girl."""
    verb = kernel.verb
    follows_speech = verb > 2 and tree.tag[verb - 2] in ENDS_OF_SPEECH and tree.tag[verb] in PAST_OR_THIRD
    has_no_speaker = not kernel.subjects or kernel.lemma in embedding.REPORTING
    if follows_speech and has_no_speaker and kernel.objects[0] > verb and tree.dep[verb] != CONJ:
        kernel.subjects, kernel.objects, kernel.own_subject = kernel.objects, [], kernel.objects[0]


def _raise_small_clause(tree: Tree, kernel: Kernel) -> None:
    """In "That makes them unique", "them" is the object."""
    clause = kernel.clauses[-1]
    if tree.pos[clause] not in CLAUSAL and (subject := tree.child(clause, NOMINAL_SUBJECTS)) is not None:
        kernel.objects = arguments(tree, subject)


def _read_in_its_place(tree: Tree, kernel: Kernel, found: Found, known: KnownVerbs) -> None:
    relation, head = tree.dep[kernel.verb], tree.head[kernel.verb]
    governor = found.get(head)
    if relation == CONJ and governor:
        conjuncts.share(tree, kernel, found, known)
    elif relation == XCOMP or (relation == CCOMP and tree.pos[head] == ADJ and kernel.own_subject is None):
        embedding.take_controller(tree, kernel, found)
    elif relation == CCOMP and governor:
        embedding.embed(tree, kernel, governor)
    elif relation == ADVCL:
        embedding.read_adverbial(tree, kernel, found)
    elif relation == PCOMP:
        embedding.read_gerund(tree, kernel, found)
    elif relation == RELCL:
        relatives.resolve_relative(tree, kernel, head)
    elif relation == AMOD:
        relatives.take_following_noun(tree, kernel, head)
    elif relation == ACL and kernel.auxiliary is None and kernel.marker is None:
        relatives.take_modified_noun(tree, kernel, head)
    elif relation in (ACL, CCOMP):  # "a plan to close it", "the claim that he lied", "sure that he left"
        kernel.scope = kernel.scope or tree.lemma(head)
    elif relation == PARATAXIS:
        relatives.resolve_quantified(tree, kernel)
        if governor:
            embedding.read_aside(kernel, governor)
    elif relation == ACOMP and governor:
        kernel.inherit(governor.grammatical_subjects)
