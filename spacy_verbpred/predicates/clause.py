"""A verb's kernel, as far as its own clause spells it out."""

from dataclasses import dataclass

from ..language import words
from ..language.tree import CLAUSAL, HELPERS, Tree, each, ids
from .negation import NOT_ONLY, is_plain_not, is_replaced
from .phrases import arguments, prepositional_objects
from .repairs import CONTRACTIONS, GOING
from .verbs import KnownVerbs

SUBJECTS = ids("nsubj csubj")
PASSIVE_SUBJECTS = ids("nsubjpass csubjpass")
COPULA_COMPLEMENTS = ids("attr acomp oprd")
CLAUSES = ids("ccomp xcomp")
CONJUNCTIONS = ids("cc preconj")
OUTSIDE = ids("punct conj advcl")
NONFINITE, PAST_OR_THIRD = ids("VB VBG VBN"), ids("VBD VBZ")
CONDITIONS = ids("if unless")
NEGATIVE_ADVERBS = ids("never neither nor nowhere")
PARTICLES = ids(words.PARTICLES) | ids("aside apart together forward")
MEASURES = ids("DATE TIME MONEY PERCENT QUANTITY CARDINAL")
AUXPASS, DOBJ, DATIVE, PREP, AGENT, INTJ = each("auxpass dobj dative prep agent INTJ")
PRT, NEG, ADVMOD, EXPL, MARK, MD, ADP, NOT, NO, TO, IT = each("prt neg advmod expl mark MD ADP not no to it")


@dataclass(slots=True)
class Kernel:
    """A verb and its arguments, as word numbers, in the active voice."""

    verb: int
    lemma: str
    subjects: list[int]
    objects: list[int]
    clauses: list[int]
    obliques: list[tuple[str, int]]  # preposition and its object
    negated: bool = False
    passive: bool = False
    modal: str | None = None  # "might"
    scope: str | None = None  # what the whole clause stands under: "if", "say"
    mood: str = "statement"
    is_undone: bool = False  # by the verb above it: "stopped working", "threatened to leave"
    auxiliary: int | None = None  # the first
    marker: int | None = None  # "that", "while"
    own_subject: int | None = None  # the first word in that place, be it the "there" of "there is"
    stranded: int | None = None  # the "with" of "was dealt with"

    @property
    def modality(self) -> str | None:
        return self.modal or self.scope

    @property
    def grammatical_subjects(self) -> list[int]:
        return self.objects if self.passive else self.subjects

    @property
    def arguments(self) -> list[int]:
        """All but its clauses."""
        return self.subjects + self.objects + [word for _, word in self.obliques]

    def is_tenseless(self, tree: Tree) -> bool:
        """An infinitive or a participle, with no helper but "to"."""
        return tree.tag[self.verb] in NONFINITE and (self.auxiliary is None or tree.norm[self.auxiliary] == TO)

    def make_passive(self) -> None:
        if not self.passive:
            self.objects, self.subjects, self.passive = self.subjects, [], True

    def inherit(self, subjects: list[int]) -> None:
        """Take these as grammatical subjects, unless the verb has its own."""
        if self.passive:
            self.objects = self.objects or subjects
        else:
            self.subjects = self.subjects or subjects


Found = dict[int, Kernel]  # by verb


def own_kernel(tree: Tree, verb: int, known: KnownVerbs) -> Kernel:
    dep, norm = tree.dep, tree.norm
    kernel = Kernel(verb, known.lemma(tree, verb), [], [], [], [])
    kernel.negated = norm[verb] in CONTRACTIONS or is_replaced(tree, verb)
    direct = complements = agents = None
    passive = existential = False
    for child in tree.children[verb]:
        relation = dep[child]
        if relation in OUTSIDE:
            continue
        if relation in SUBJECTS:
            kernel.subjects, kernel.own_subject = arguments(tree, child), child
        elif relation == PREP:
            _read_preposition(tree, kernel, child)
        elif relation == DOBJ:
            direct = direct or arguments(tree, child)
        elif norm[child] == NOT or relation == NEG:
            kernel.negated |= is_plain_not(tree, child)
        elif relation in HELPERS:
            passive |= relation == AUXPASS
            _read_helper(tree, kernel, child)
        elif relation == ADVMOD:
            _read_adverb(tree, kernel, child, known)
        elif relation in COPULA_COMPLEMENTS:
            complements = complements or arguments(tree, child)
        elif relation in CLAUSES and norm[child] != TO and tree.pos[child] != INTJ:  # "I want to", or "No!"
            kernel.clauses.append(child)
        elif relation in PASSIVE_SUBJECTS:
            kernel.subjects, kernel.own_subject, passive = arguments(tree, child), child, True
        elif relation in CONJUNCTIONS:
            # A conjunction after the verb belongs to the next one.
            kernel.negated |= child < verb and norm[child] in NEGATIVE_ADVERBS
        elif relation == PRT and " " not in kernel.lemma:
            kernel.lemma += " " + tree.word(child)
        elif relation == MARK:
            kernel.marker = child
            kernel.scope = tree.word(child) if norm[child] in CONDITIONS else kernel.scope
        elif relation == AGENT:
            agents, passive = [word for _, word in prepositional_objects(tree, child)], True
        elif relation == DATIVE and tree.pos[child] == ADP:
            _read_preposition(tree, kernel, child)
        elif relation == DATIVE:
            kernel.obliques += [("to", word) for word in arguments(tree, child)]
        elif relation == EXPL:
            existential, kernel.own_subject = norm[child] != IT, child
            if not existential and kernel.lemma == "be":  # "It is hard to say"
                kernel.subjects = [child]
    if passive:
        kernel.make_passive()
        kernel.subjects = agents or _take_agents(tree, kernel)
        if direct:  # "She was given a book": the subject is the recipient
            kernel.obliques[:0] = [("to", word) for word in kernel.objects]
            kernel.objects = direct
    elif existential and not kernel.subjects:
        kernel.subjects = complements or direct or []
    else:
        kernel.objects = direct or complements or []
    if complements and (direct or passive) and not existential:  # "named her chair", "was found guilty"
        kernel.clauses += complements
    return kernel


def _read_helper(tree: Tree, kernel: Kernel, helper: int) -> None:
    if kernel.auxiliary is None:
        kernel.auxiliary = helper
    if tree.tag[helper] == MD:
        kernel.modal = tree.verb_lemma(helper)
    elif tree.norm[helper] in GOING:
        kernel.modal = "going to"
    kernel.negated |= tree.norm[helper] in CONTRACTIONS


def _read_preposition(tree: Tree, kernel: Kernel, preposition: int) -> None:
    if found := prepositional_objects(tree, preposition):
        kernel.obliques += found
    elif kernel.stranded is None and preposition > kernel.verb and not tree.children[preposition]:
        kernel.stranded = preposition


def _take_agents(tree: Tree, kernel: Kernel) -> list[int]:
    """The parser misses the agent when an object comes before "by"."""
    agents = [word for before, word in kernel.obliques if before == "by" and tree.entity[word] not in MEASURES]
    agents = [word for word in agents if tree.pos[word] not in CLAUSAL and tree.word(word) != "which"]
    if agents:
        kernel.obliques = [oblique for oblique in kernel.obliques if oblique[1] not in agents]
    return agents


def _read_adverb(tree: Tree, kernel: Kernel, adverb: int, known: KnownVerbs) -> None:
    """An adverb can be the verb's particle, or carry its negation ("no longer") or preposition ("away from home")."""
    norm = tree.norm[adverb]
    kernel.negated |= norm in NEGATIVE_ADVERBS
    if norm in PARTICLES and adverb > kernel.verb and kernel.lemma != "be":
        entry = f"{kernel.lemma} {tree.word(adverb)}"
        kernel.lemma = entry if entry in known.transitive else kernel.lemma
    for child in tree.children[adverb]:
        if tree.dep[child] == PREP:
            kernel.obliques += prepositional_objects(tree, child)
        elif norm not in NOT_ONLY and adverb < kernel.verb + 4 and (tree.dep[child] == NEG or tree.norm[child] == NO):
            kernel.negated = True
