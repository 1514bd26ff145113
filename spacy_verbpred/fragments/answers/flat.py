"""A flat parse of a completed clause, with as much as a message needs: each phrase's noun, and its preposition."""

from spacy.strings import StringStore

from ...language import inflection, words
from ...language.tree import Tree
from .phrases import is_time, phrases, whole_end
from .terms import Term, Terms, is_at


def flat_tree(terms: Terms) -> Tree:
    strings, places = StringStore(), list(range(len(terms)))
    arcs = _particles(terms) | _nouns(terms)
    heads, labels = zip(*(arcs.get(place, (place, "dep")) for place in places), strict=True)
    columns = [labels, *zip(*map(_annotations, terms), strict=True)]
    dep, pos, tag, lemmas, norm = ([strings.add(value) for value in column] for column in columns)
    unused = dict.fromkeys(["orth", "entity", "offset", "end"], places)
    return Tree(strings, pos=pos, tag=tag, dep=dep, lemmas=lemmas, norm=norm, head=list(heads), **unused)


def _particles(terms: Terms) -> dict[int, tuple[int, str]]:
    """The head and the label of each, by its place."""
    arcs, verb = {}, None
    for place, term in enumerate(terms):
        is_particle = term.dep == "prt" or not (term.is_preposition or term.norm in ("back", "around"))
        if verb is not None and term.norm in words.PARTICLES and is_particle:
            arcs[place] = verb, "prt"
        if term.pos == "VERB":
            verb = place
    return arcs


def _nouns(terms: Terms) -> dict[int, tuple[int, str]]:
    """The same for the words of each noun phrase."""
    arcs = {}
    governed = None  # the last noun with a preposition, which its conjuncts share
    for phrase in phrases(terms):
        head, before = phrase.head, phrase.start - 1
        for place in range(phrase.start, head):
            arcs[place] = head, "nummod" if terms[place].pos == "NUM" else "compound"
        if is_at(terms, before - 1, ["because"]):
            continue
        if phrase.preposition or (is_at(terms, before, ["to"]) and not terms[phrase.start].is_verb):
            arcs[head], governed = (before, "pobj"), head
        elif governed is not None and is_at(terms, before, ("and", "or", ",")):
            arcs[head] = governed, "conj"
        else:
            is_adverbial = is_time(terms[phrase.start : phrase.end]) and terms[head].dep != "nsubj"
            is_recipient = terms[head].dep == "dative" and whole_end(terms, phrase.end) > phrase.end
            arcs[head], governed = (head, "npadvmod" if is_adverbial else "dative" if is_recipient else "dep"), None
    return arcs


def _annotations(term: Term) -> tuple[str, str, str, str]:
    """Its part of speech, tag, lemma and norm."""
    if term.pos == "INTJ" and inflection.is_lemma(term.norm, "adj"):
        return "ADJ", "JJ", term.norm, term.norm  # "Fine."
    is_plural = term.pos == "PROPN" and not term.text.istitle() and inflection.lemmas(term.norm, "NNS")
    return term.pos, term.tag, inflection.singular(term.norm) if is_plural else term.lemma or term.norm, term.norm
