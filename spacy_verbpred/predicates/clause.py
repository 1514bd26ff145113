"""A verb's kernel, as far as its own clause spells it out."""

from dataclasses import dataclass

from ..language.tree import Tree, each, ids
from .phrases import CLAUSAL, arguments, prepositional_objects

SUBJECTS = ids("nsubj csubj")
PASSIVE_SUBJECTS = ids("nsubjpass csubjpass")
COPULA_COMPLEMENTS = ids("attr acomp oprd")
CLAUSES = ids("ccomp xcomp")
CONJUNCTIONS = ids("cc preconj")
CONDITIONS = ids("if unless")
NEGATIVE_ADVERBS = ids("never neither nor")
MEASURES = ids("DATE TIME MONEY PERCENT QUANTITY CARDINAL")
NOT_ONLY = ids("only just merely")
AUX, AUXPASS, DOBJ, DATIVE, PREP, AGENT = each("aux auxpass dobj dative prep agent")
PRT, NEG, ADVMOD, EXPL, MARK, MD, ADP, NOT = each("prt neg advmod expl mark MD ADP not")


@dataclass(slots=True)
class Kernel:
    """A verb and its arguments, as token numbers, in the active voice."""

    verb: int
    lemma: str
    subjects: list[int]
    objects: list[int]
    clauses: list[int]
    obliques: list[tuple[str, int]]  # preposition and its object
    negated: bool = False
    passive: bool = False
    modality: str | None = None
    auxiliary: int | None = None  # the first

    @property
    def grammatical_subjects(self) -> list[int]:
        return self.objects if self.passive else self.subjects

    def make_passive(self) -> None:
        if not self.passive:
            self.objects, self.subjects, self.passive = self.subjects, [], True

    def inherit(self, subjects: list[int]) -> None:
        """Take these as grammatical subjects, unless the verb has its own."""
        if self.passive:
            self.objects = self.objects or subjects
        else:
            self.subjects = self.subjects or subjects


def own_kernel(tree: Tree, verb: int, lemma: str) -> Kernel:
    kernel = Kernel(verb, lemma, [], [], [], [])
    dep, norm = tree.dep, tree.norm
    direct = complements = agents = None
    passive = existential = False
    for child in tree.children[verb]:
        relation = dep[child]
        if relation in SUBJECTS:
            kernel.subjects = arguments(tree, child)
        elif relation == PREP:
            kernel.obliques += prepositional_objects(tree, child)
        elif relation == DOBJ:
            direct = direct or arguments(tree, child)
        elif relation in (AUX, AUXPASS) and norm[child] != NOT:
            passive |= relation == AUXPASS
            if kernel.auxiliary is None:
                kernel.auxiliary = child
            if tree.tag[child] == MD:
                kernel.modality = tree.verb_lemma(child)
        elif relation == NEG or norm[child] == NOT:
            kernel.negated |= child + 1 == len(norm) or norm[child + 1] not in NOT_ONLY
        elif relation == ADVMOD:
            _read_adverb(tree, kernel, child)
        elif relation in COPULA_COMPLEMENTS:
            complements = complements or arguments(tree, child)
        elif relation in CLAUSES:
            kernel.clauses.append(child)
        elif relation in PASSIVE_SUBJECTS:
            kernel.subjects, passive = arguments(tree, child), True
        elif relation in CONJUNCTIONS:
            # A conjunction after the verb belongs to the next one.
            kernel.negated |= child < verb and norm[child] in NEGATIVE_ADVERBS
        elif relation == PRT and " " not in kernel.lemma:
            kernel.lemma += " " + tree.word(child)
        elif relation == MARK and norm[child] in CONDITIONS:
            kernel.modality = tree.word(child)
        elif relation == AGENT:
            agents, passive = [token for _, token in prepositional_objects(tree, child)], True
        elif relation == DATIVE and tree.pos[child] == ADP:
            kernel.obliques += prepositional_objects(tree, child)
        elif relation == DATIVE:
            kernel.obliques += [("to", token) for token in arguments(tree, child)]
        elif relation == EXPL:
            existential = True
    if passive:
        kernel.make_passive()
        kernel.subjects = agents or _take_agents(tree, kernel)
        if direct:  # "She was given a book": the subject is the recipient
            kernel.obliques[:0] = [("to", token) for token in kernel.objects]
            kernel.objects = direct
    elif existential and not kernel.subjects:
        kernel.subjects = complements or direct or []
    else:
        kernel.objects = direct or complements or []
    return kernel


def _take_agents(tree: Tree, kernel: Kernel) -> list[int]:
    """The parser misses the agent when an object comes before "by"."""
    agents = [token for words, token in kernel.obliques if words == "by" and tree.entity[token] not in MEASURES]
    agents = [token for token in agents if tree.pos[token] not in CLAUSAL]
    if agents:
        kernel.obliques = [oblique for oblique in kernel.obliques if oblique[1] not in agents]
    return agents


def _read_adverb(tree: Tree, kernel: Kernel, adverb: int) -> None:
    """An adverb can carry the verb's negation ("no longer") or its preposition ("away from home")."""
    kernel.negated |= tree.norm[adverb] in NEGATIVE_ADVERBS
    for child in tree.children[adverb]:
        if tree.dep[child] == PREP:
            kernel.obliques += prepositional_objects(tree, child)
        elif tree.dep[child] == NEG and tree.norm[adverb] not in NOT_ONLY:
            kernel.negated = True
