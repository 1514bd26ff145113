"""Sentence kernels: each verb with its subjects and objects, those that other clauses lend it included.

The build and the component share this extractor.
"""

from ..language.tree import Tree, each, ids
from .clause import COPULA_COMPLEMENTS, PREP, Kernel, own_kernel
from .phrases import CLAUSAL, arguments
from .verbs import KnownVerbs

HELPERS = ids("aux auxpass")
NOMINAL_SUBJECTS = ids("nsubj")
MARKERS = ids("mark")
CONJUNCTIONS = ids("cc")
NONFINITE = ids("VB VBG VBN")
CONTRASTS = ids("but yet")
CONTROLLING = ids("without by before after")  # "left without paying"
RELATIVES = ids("who whom which that")
RELATIVE_ADVERBS = ids("where when why how whereby")
# "The day she left" has no gap for an object.
ADVERBIAL_NOUNS = ids("way time day year night moment minute week month morning reason place")
# In "It is hard to say" and "Eggs are easy to cook", the subject doesn't do the saying or cooking.
TOUGH = ids("hard easy difficult tough impossible possible simple fun nice good great important harder easier")
# Verbs whose subject, not their object, does what the infinitive says.
SUBJECT_CONTROL = frozenset({"promise", "vow", "threaten", "offer", "use", "have", "spend", "take"})
CONJ, XCOMP, CCOMP, PCOMP, RELCL, ACL, ACOMP = each("conj xcomp ccomp pcomp relcl acl acomp")
DOBJ, NSUBJ, MD, VB, VBN, ADJ, TO, IT, NOR, PLEASE, WITHOUT = each("dobj nsubj MD VB VBN ADJ to it nor please without")

Found = dict[int, Kernel]


def kernels(tree: Tree, known: KnownVerbs) -> list[Kernel]:
    """A kernel for each verb, in text order."""
    found: Found = {}
    for verb in _verbs(tree, known):
        found[verb] = kernel = own_kernel(tree, verb, known.base(tree.verb_lemma(verb)))
        relation, head = tree.dep[verb], tree.head[verb]
        bare_participle = tree.tag[verb] == VBN and kernel.auxiliary is None and not (kernel.objects or kernel.clauses)
        if bare_participle and relation != CONJ and known.transitive.get(kernel.lemma):
            kernel.make_passive()
        if kernel.clauses and not kernel.objects:
            _raise_small_clause(tree, kernel)
        if relation == CONJ and head in found:
            _share_with_conjunct(tree, kernel, found[head], known)
        elif relation == XCOMP:
            _take_controller(tree, kernel, found)
        elif relation == CCOMP and head in found:
            _embed(tree, kernel, found[head])
        elif relation == RELCL:
            _resolve_relative(tree, kernel, head)
        elif relation == ACL:
            _take_modified_noun(tree, kernel, head)
        elif relation == PCOMP:
            kernel.negated |= tree.norm[head] == WITHOUT
            if tree.norm[head] in CONTROLLING and tree.head[head] in found:
                kernel.inherit(found[tree.head[head]].grammatical_subjects)
        elif relation == ACOMP and head in found:
            kernel.inherit(found[head].grammatical_subjects)
    return list(found.values())


def _verbs(tree: Tree, known: KnownVerbs) -> list[int]:
    pos, dep, tag = tree.pos, tree.dep, tree.tag
    verbs = [i for i, part in enumerate(pos) if part in CLAUSAL and dep[i] not in HELPERS and tag[i] != MD]
    # Where the parser gives arguments to a word that the tagger didn't call a verb, the parser is mostly right.
    mistagged = {
        head
        for relation, head in zip(dep, tree.head, strict=True)
        if (relation == DOBJ or relation == NSUBJ and dep[head] != CCOMP and pos[head] != ADJ)
        and pos[head] not in CLAUSAL
        and known.base(tree.verb_lemma(head)) in known.transitive
    }
    return sorted(mistagged.union(verbs)) if mistagged else verbs


def _raise_small_clause(tree: Tree, kernel: Kernel) -> None:
    """In "That makes them unique", "them" is the object."""
    clause = kernel.clauses[-1]
    if tree.pos[clause] not in CLAUSAL and (subject := tree.child(clause, NOMINAL_SUBJECTS)) is not None:
        kernel.objects = arguments(tree, subject)


def _share_with_conjunct(tree: Tree, kernel: Kernel, first: Kernel, known: KnownVerbs) -> None:
    if tree.dep[first.verb] == RELCL and kernel.grammatical_subjects:
        _replace_relatives(tree, kernel, tree.head[first.verb])
    conjunction = tree.child(first.verb, CONJUNCTIONS)
    joint = None if conjunction is None else tree.norm[conjunction]
    kernel.negated |= joint == NOR
    if kernel.grammatical_subjects or tree.norm[kernel.verb - 1] == PLEASE:
        return
    tag = tree.tag[kernel.verb]
    if kernel.auxiliary is None and tag in NONFINITE:
        if first.passive and tag == VBN and not kernel.objects:
            kernel.make_passive()
        kernel.modality = first.modality
        kernel.negated |= first.negated and joint not in CONTRASTS
    elif tree.dep[first.verb] == CCOMP:
        kernel.modality = kernel.modality or first.modality
    kernel.inherit(first.grammatical_subjects)
    if kernel.verb - first.verb == 2:  # "washed and dried the dishes", "designed and built by us"
        if first.passive and kernel.passive:
            first.subjects = first.subjects or kernel.subjects
        elif not (first.objects or kernel.passive) and known.transitive.get(first.lemma):
            first.objects = kernel.objects


def _take_controller(tree: Tree, kernel: Kernel, found: Found) -> None:
    """An infinitive's subject comes from above: "wants to go", "persuaded him to go", "is able to go"."""
    head = tree.head[kernel.verb]
    governor = found.get(head)
    kernel.modality = kernel.modality or (governor.lemma if governor else tree.lemma(head))
    if governor is None:
        if tree.dep[head] == ACOMP and tree.norm[head] not in TOUGH and tree.head[head] in found:
            _inherit_unless_dummy(tree, kernel, found[tree.head[head]])
    elif governor.objects and tree.dep[governor.objects[0]] in COPULA_COMPLEMENTS:
        if tree.norm[governor.objects[0]] not in TOUGH:
            _inherit_unless_dummy(tree, kernel, governor)
    elif governor.objects and governor.lemma not in SUBJECT_CONTROL:
        kernel.inherit(governor.objects)
    elif governor.lemma != "be":
        kernel.inherit(governor.grammatical_subjects)
        if tree.dep[head] == RELCL and _has_gap(tree, governor):  # "the book I want to read"
            _fill_gap(tree, kernel, tree.head[head])


def _inherit_unless_dummy(tree: Tree, kernel: Kernel, copula: Kernel) -> None:
    kernel.inherit([token for token in copula.grammatical_subjects if tree.norm[token] != IT])


def _embed(tree: Tree, kernel: Kernel, governor: Kernel) -> None:
    kernel.modality = kernel.modality or governor.lemma
    auxiliary = kernel.auxiliary
    infinitive = tree.tag[kernel.verb] in NONFINITE and (auxiliary is None or tree.norm[auxiliary] == TO)
    # In "let him go" and "want him to go", the inner subject is the outer object too.
    if infinitive and not (governor.objects or governor.passive) and tree.child(kernel.verb, MARKERS) is None:
        governor.objects = kernel.grammatical_subjects


def _replace_relatives(tree: Tree, kernel: Kernel, antecedent: int) -> None:
    """Put the antecedent in place of "who", "which" or "that"."""
    tokens = kernel.subjects + kernel.objects + [token for _, token in kernel.obliques]
    relatives = [token for token in tokens if token < kernel.verb and tree.norm[token] in RELATIVES]
    if relatives:
        pronoun = min(relatives)
        kernel.subjects = [antecedent if token == pronoun else token for token in kernel.subjects]
        kernel.objects = [antecedent if token == pronoun else token for token in kernel.objects]
        kernel.obliques = [(words, antecedent if token == pronoun else token) for words, token in kernel.obliques]


def _resolve_relative(tree: Tree, kernel: Kernel, antecedent: int) -> None:
    _replace_relatives(tree, kernel, antecedent)
    if _has_gap(tree, kernel):
        _fill_gap(tree, kernel, antecedent)


def _has_gap(tree: Tree, relative: Kernel) -> bool:
    """Whether a relative clause has yet to say what part its antecedent plays."""
    antecedent = tree.head[relative.verb]
    if antecedent in relative.subjects + relative.objects + [token for _, token in relative.obliques]:
        return False
    return not any(tree.norm[child] in RELATIVE_ADVERBS for child in tree.children[relative.verb])


def _fill_gap(tree: Tree, kernel: Kernel, antecedent: int) -> None:
    stranded = [child for child in tree.children[kernel.verb] if tree.dep[child] == PREP and not tree.children[child]]
    if stranded:
        kernel.obliques.append((tree.word(stranded[0]), antecedent))
    elif kernel.subjects and not (kernel.objects or kernel.clauses) and tree.norm[antecedent] not in ADVERBIAL_NOUNS:
        kernel.objects = [antecedent]


def _take_modified_noun(tree: Tree, kernel: Kernel, noun: int) -> None:
    """A participle after a noun: "the man sitting there", "a bridge designed by a student"."""
    tag = tree.tag[kernel.verb]
    if kernel.auxiliary is None and tag != VB and not kernel.grammatical_subjects:
        if tag == VBN:
            kernel.make_passive()
        kernel.inherit([noun])
