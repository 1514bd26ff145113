"""Universal Dependencies' trees in spaCy's scheme, so that one set of rules reads the encoder's trees and spaCy's."""

from dataclasses import dataclass, field

RENAMED = {
    "root": "ROOT", "obj": "dobj", "iobj": "dative", "nsubj:pass": "nsubjpass", "csubj:pass": "csubjpass",
    "nsubj:outer": "nsubj", "csubj:outer": "csubj", "aux:pass": "auxpass", "acl:relcl": "relcl", "advcl:relcl": "advcl",
    "compound:prt": "prt", "nmod:poss": "poss", "nmod:desc": "compound", "det:predet": "predet", "flat": "compound",
    "cc:preconj": "preconj", "discourse": "intj", "obl": "npadvmod", "obl:unmarked": "npadvmod", "obl:agent": "agent",
    "nmod:unmarked": "npadvmod", "vocative": "npadvmod", "orphan": "dobj", "fixed": "advmod", "cop": "aux",
    "list": "dep", "goeswith": "dep", "reparandum": "dep", "dislocated": "dep",
}  # fmt: skip
OF_THE_CLAUSE = {
    "nsubj", "csubj", "aux", "cop", "mark", "cc", "expl", "parataxis", "discourse", "vocative", "dislocated", "punct",
}  # fmt: skip
CLAUSE_ADVERBS = {"not", "never", "also", "still", "always", "just", "now", "often", "probably", "already", "longer"}
CONJUNCTIONS = {"while", "when", "if", "though", "although", "whilst", "as", "that", "because", "whether", "once"}
BECOME_PREP = {"obl", "nmod", "advcl", "acl", "xcomp", "orphan", "advmod", "ccomp", "obl:unmarked", "nmod:unmarked"}


@dataclass(eq=False)
class Node:
    index: int
    text: str
    lemma: str
    pos: str
    tag: str
    features: str
    relation: str
    misc: str
    head: "Node | None" = field(default=None, repr=False)
    children: list["Node"] = field(default_factory=list, repr=False)
    edges: list[tuple["Node", str]] = field(default_factory=list, repr=False)  # enhanced ones, to its heads
    successor: "Node | None" = field(default=None, repr=False)  # the word that came to head its name or clause

    @property
    def kind(self) -> str:
        return self.relation.partition(":")[0]

    def having(self, *kinds: str) -> list["Node"]:
        found = (child for child in self.children if child.kind in kinds or child.relation in kinds)
        return sorted(found, key=lambda child: child.index)

    def attach(self, head: "Node | None", relation: str | None = None) -> None:
        if self.head:
            self.head.children.remove(self)
        self.head, self.relation = head, relation or self.relation
        if head:
            head.children.append(self)

    def yield_to(self, child: "Node", relation: str, moved: list["Node"]) -> None:
        """Let a dependent take this word's place, with some of its other dependents."""
        child.attach(self.head, self.relation)
        self.attach(child, relation)
        for other in moved:
            if other is not child:
                other.attach(child)


def head_names_by_last_word(nodes: list[Node]) -> None:
    for node in nodes:
        amount = node.having("nummod") if node.pos == "SYM" and node.tag == "$" else []
        if rest := node.having("flat") or amount:
            node.successor = rest[-1]
            node.yield_to(rest[-1], "nmod:desc", list(node.children))
            for word in rest[:-1]:
                word.relation = "compound"


def convert(nodes: list[Node]) -> None:
    """After `head_names_by_last_word`."""
    clausal = {node for node in nodes if node.pos in ("VERB", "AUX") or node.having("cop", "nsubj")}
    for node in nodes:
        predicate = node
        while copulas := predicate.having("cop"):
            _raise_copula(predicate, copulas[-1], clausal)
            predicate = copulas[-1]
    phrases = {node: prepositions for node in nodes if (prepositions := _prepositions(node))}
    for node, prepositions in phrases.items():
        _raise_prepositions(node, prepositions, [other for other in node.having("conj") if other in phrases])
    for node, conjuncts in [(node, node.having("conj")) for node in nodes]:
        for before, conjunct in zip([node, *conjuncts], conjuncts, strict=False):
            conjunct.attach(before)
            for conjunction in conjunct.having("cc"):
                if before.index < conjunction.index < conjunct.index:
                    conjunction.attach(before)
    for node, relation in [(node, _renamed(node)) for node in nodes]:
        node.relation = relation


def _raise_copula(predicate: Node, copula: Node, clausal: set[Node]) -> None:
    is_clause = predicate.pos in ("VERB", "AUX") and predicate.index > copula.index
    nominal = predicate.pos != "ADJ"

    def of_the_clause(child: Node) -> bool:
        if is_clause:  # "The problem is that it skips"
            return child.index < copula.index
        if child.kind in ("advmod", "obl"):
            fronted = child.index < copula.index < predicate.index
            return fronted or child.lemma in CLAUSE_ADVERBS or nominal and child.index + 1 != predicate.index
        if child.kind == "advcl":
            return nominal or child.index < copula.index or child.tag != "VB"
        return child.kind in OF_THE_CLAUSE or child.kind == "conj" and child in clausal

    if is_clause:
        relation = "ccomp" if any(s.index > copula.index for s in predicate.having("nsubj", "expl")) else "xcomp"
    else:
        relation = "obl" if _prepositions(predicate) else {"ADJ": "acomp", "ADV": "advmod"}.get(predicate.pos, "attr")
    predicate.yield_to(copula, relation, list(filter(of_the_clause, predicate.children)))


def _prepositions(node: Node) -> list[Node]:
    words = [child for child in node.having("case") if child.tag != "POS"]
    gerund = node.tag == "VBG" or any(helper.tag == "VBG" for helper in node.having("aux"))
    if gerund and not node.having("nsubj") and not any(helper.tag != "VBG" for helper in node.having("aux")):
        words += [child for child in node.having("mark") if child.tag == "IN" and child.lemma not in CONJUNCTIONS]
    return sorted((part for word in words for part in (word, *word.having("fixed"))), key=lambda word: word.index)


def _raise_prepositions(node: Node, prepositions: list[Node], conjoined: list[Node]) -> None:
    first = prepositions[0]
    conjoined = [other if other.head is node else _top(other, node) for other in conjoined]
    before = [child for child in node.having("cc", "advmod", "punct") if child.index < first.index]
    node.yield_to(first, "pcomp" if node.pos in ("VERB", "AUX") else "pobj", before + conjoined)
    if first.relation in BECOME_PREP:
        first.relation = "prep"
    for above, preposition in zip(prepositions, prepositions[1:], strict=False):
        preposition.attach(above, "prep")
    node.attach(prepositions[-1])
    for preposition in prepositions:
        preposition.pos, preposition.tag = "ADP", "IN"  # "including" and "according" too


def _top(node: Node, under: Node) -> Node:
    while node.head and node.head is not under:
        node = node.head
    return node


def _renamed(node: Node) -> str:
    has_object = bool(node.head and node.head.having("obj"))
    if node.kind == "advmod" and node.lemma in ("not", "never"):
        return "neg"
    if node.kind == "mark" and node.tag == "TO":
        return "aux"
    if node.relation in ("obl", "nmod") and node.pos == "ADP":
        return "prep"  # stranded
    if node.kind == "xcomp" and node.pos not in ("VERB", "AUX"):
        return "oprd" if has_object else "acomp" if node.pos == "ADJ" else "attr"
    if node.kind == "iobj" and not has_object:
        return "dobj"
    return RENAMED.get(node.relation, node.relation)
