"""Labels from EWT and GUM: trees, each verb's arguments, and what other projects have marked on the same words."""

import gzip
import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import srsly

from spacy_verbpred.encoder.words import QUOTES

from . import scheme
from .labels import Document, Word
from .scheme import Node
from .senses import Meanings, label_roleset

SUBJECT_EDGES = {"nsubj", "nsubj:xsubj", "nsubj:pass", "nsubj:pass:xsubj"}
NOMINAL = {"NOUN", "PROPN", "PRON", "NUM", "DET", "SYM", "ADJ"}
RELATIVES = {"who", "which", "that", "whom"}
Row = Mapping[str, Any]


def read_rows(path: Path) -> list[Any]:
    return list(srsly.read_gzip_jsonl(path))


def documents(
    path: Path,
    roles: Mapping[str, Row] = {},
    factuality: Mapping[tuple[str, ...], Row] = {},
    meanings: Meanings | None = None,
) -> dict[str, Document]:
    """By name. `roles` has PropBank's rows by sentence id, and `factuality` its rows by their words."""
    found: dict[str, Document] = {}
    with_agents = {p["roleset"] for row in roles.values() for p in row["predicates"] if "ARG0" in _spans(p)}
    for comments, nodes in _sentences(path):
        if "newdoc id" in comments:
            document = found[comments["newdoc id"]] = []
        propbank = roles.get(comments["sent_id"])
        understood = _understood_subjects(nodes, propbank["predicates"], with_agents) if propbank else {}
        copulas = {node: node.having("cop")[-1] for node in nodes if node.having("cop") and node.pos != "VERB"}
        scheme.head_names_by_last_word(nodes)
        arguments = _arguments(nodes, copulas, understood)
        scheme.convert(nodes)
        words = [_word(node, len(document), arguments, knows_understood=bool(propbank)) for node in nodes]
        words[0].starts_sentence, words[0].starts_paragraph = True, "newpar" in comments or "newpar id" in comments
        for target in factuality.get(tuple(node.text for node in nodes), {}).get("targets", []):
            node = nodes[target["word"]]
            words[copulas.get(node, node).index].happened = (target["happened"] + 3) / 6
        for predicate in propbank["predicates"] if propbank else []:
            if nodes[predicate["word"]].pos == "VERB":
                label_roleset(words[predicate["word"]], predicate["roleset"], meanings or {})
        document += words
    return found


def _sentences(path: Path) -> Iterator[tuple[dict[str, str], list[Node]]]:
    with gzip.open(path, "rt", encoding="utf-8") as file:
        blocks = file.read().strip().split("\n\n")
    for block in blocks:
        comments = dict(re.findall(r"^# ([\w ]+?)(?: = (.*))?$", block, re.MULTILINE))
        rows = [row for line in block.split("\n") if (row := line.split("\t"))[0].isdigit()]
        nodes = [Node(i, row[1], row[2].lower(), row[3], row[4], row[5], row[7], row[9]) for i, row in enumerate(rows)]
        for node, row in zip(nodes, rows, strict=True):
            node.attach(nodes[int(row[6]) - 1] if row[6] != "0" else None)
            edges = (edge.split(":", 1) for edge in row[8].split("|") if ":" in edge)
            node.edges = [(nodes[int(head) - 1], name) for head, name in edges if head.isdigit() and head != "0"]
        yield comments, nodes


def _word(node: Node, first: int, arguments: dict[Node, dict[Node, str]], knows_understood: bool) -> Word:
    tag = f"{node.pos} {node.tag}" + " passive" * _is_passive(node)
    head = first + (node.head or node).index
    word = Word(node.text.translate(QUOTES), first + node.index, tag=tag, head=head, relation=node.relation)
    word.lemma = node.lemma
    if node.pos in ("VERB", "AUX") and node.relation not in ("aux", "auxpass"):
        word.arguments = {first + other.index: role for other, role in arguments.get(node, {}).items()}
        has_subject = ("object" if _is_passive(node) else "subject") in word.arguments.values()
        word.has_all_arguments = knows_understood or has_subject or node.relation in ("ROOT", "amod", "parataxis")
    return word


def _is_passive(node: Node) -> bool:
    return node.pos == "VERB" and "Voice=Pass" in node.features


def _arguments(
    nodes: list[Node], copulas: dict[Node, Node], understood: dict[Node, Node]
) -> dict[Node, dict[Node, str]]:
    """Each verb's nominal arguments and their roles, in the active voice."""
    edges = [(head, relation, node) for node in nodes for head, relation in node.edges]
    edges += _modified_nouns(nodes)
    has_subject = {head for head, relation, _ in edges if relation in SUBJECT_EDGES or relation.startswith("csubj")}
    edges += [(verb, "nsubj", subject) for verb, subject in understood.items() if verb not in has_subject]
    has_object = {head for head, relation, _ in edges if relation == "obj"}
    found: dict[Node, dict[Node, str]] = {}
    for head, relation, node in edges:
        if relation == "nsubj:outer":
            verb, role = next(iter((head.successor or head).having("cop")), head), "subject"
        elif relation in SUBJECT_EDGES:
            undergoes = "recipient" if head in has_object else "object"
            verb, role = copulas.get(head, head), undergoes if _is_passive(head) else "subject"
        elif relation in ("obj", "iobj", "obl:agent"):
            roles = {"obj": "object", "iobj": "recipient" if head in has_object else "object", "obl:agent": "subject"}
            verb, role = head, roles[relation]
        else:
            continue
        node = node.successor or node
        conjuncts = [
            other for other in node.having("conj") if other.pos in NOMINAL and not other.having("nsubj", "cop")
        ]
        found.setdefault(verb, {}).update(dict.fromkeys([node, *conjuncts], role))
    return found


def _modified_nouns(nodes: list[Node]) -> Iterator[tuple[Node, str, Node]]:
    """The man in "the man sitting there", and the bridge in "a bridge built of stone"."""
    for node in nodes:
        bare = node.tag in ("VBG", "VBN") and not node.having("mark", "nsubj")
        if node.relation == "acl" and bare and node.head:
            yield node, "nsubj", node.head


def _understood_subjects(nodes: list[Node], predicates: list[Row], with_agents: set[str]) -> dict[Node, Node]:
    """The grammatical subject that PropBank's roles give each verb. It counts only where the tree gives none."""
    found = {}
    for predicate in predicates:
        verb = nodes[predicate["word"]]
        clause = verb.head if verb.relation == "cop" and verb.head else verb
        agentive = predicate["roleset"] in with_agents and not _is_passive(verb)
        span = nodes[slice(*_spans(predicate).get("ARG0" if agentive else "ARG1", (0, 0)))]
        tops = [node for node in span if node.head not in span and node.pos in NOMINAL and node.lemma not in RELATIVES]
        if (
            tops
            and verb.pos in ("VERB", "AUX")
            and verb.kind not in ("amod", "aux", "case")
            and tops[0].head is not clause
        ):
            found[clause] = tops[0]
    return found


def _spans(predicate: Row) -> dict[str, tuple[int, int]]:
    return {label: (start, end) for label, start, end in predicate["roles"]}
