"""A completed clause as a sentence, and as a message."""

from spacy.strings import StringStore

from ...language import inflection, words
from ...language.tree import Tree
from ..english import Grammar
from ..lexicon import Lexicon
from ..model import Completion
from ..words import PRONOUN
from .terms import Term, Terms, find, is_at, is_time, new, phrase_end, phrases, whole_end

EXCHANGED = {
    **{"i": "you", "me": "you", "my": "your", "mine": "yours", "myself": "yourself"},
    **{"your": "my", "yours": "mine", "yourself": "myself", "yourselves": "ourselves"},
}
AS_SUBJECT = {"me": "I", "him": "he", "her": "she", "us": "we", "them": "they"}
# The forms for "I", for one other, and for several or "you".
AGREEMENT = [("am", "is", "are"), ("was", "was", "were"), ("have", "has", "have"), ("do", "does", "do")]
PLURALS = words.word_set("you we they these those both people police all several many some")
OPEN_CLASSES = words.word_set("PROPN NOUN ADJ VERB X INTJ")
TENSES = {"did": "VBD", "does": "VBZ", "do": "VBP"}


def exchanged(terms: Terms) -> Terms:
    """As the other speaker would say it, with "you" and "I" exchanged."""
    terms = list(terms)
    for place in reversed(range(len(terms))):
        term = terms[place]
        if term.norm == "you":
            is_plural = is_at(terms, place + 1, ("guys", "all", "two", "both", "folks"))
            if is_at(terms, place + 1, ("guys", "folks", "two")):
                del terms[place + 1]
            verb = find(terms, lambda term: term.pos != "ADV", place + 1)
            is_subject = verb < len(terms) and terms[verb].is_finite or place < find(terms, lambda term: term.is_verb)
            text = ("us", "we")[is_subject] if is_plural else ("me", "I")[is_subject]
        elif term.norm in EXCHANGED:
            text, is_subject = EXCHANGED[term.norm], term.norm == "i"
        else:
            continue
        terms[place] = term.spelled(text)
        if text == "you" and is_at(terms, place + 1, ["shall"]):
            terms[place + 1] = terms[place + 1].spelled("should")
        if is_subject and not is_at(terms, place - 1, ("and", "or")):
            terms[place:] = agreeing(terms[place : place + 1], terms[place + 1 :])
    return terms


def agreeing(subject: Terms, rest: Terms) -> Terms:
    """A subject and what follows it, with the verb in the form that the subject takes."""
    if len(subject) == 1 or subject[0].pos == "ADV" or any(term.norm == "and" for term in subject):
        subject = [
            term.spelled(AS_SUBJECT[term.norm]) if term.norm in AS_SUBJECT and phrase_end(subject, i) == i + 1 else term
            for i, term in enumerate(subject)
        ]
    start = find(subject, lambda term: term.pos != "ADV")
    end = max(phrase_end(subject, start), 1)
    head = subject[end - 1]
    is_count = head.pos == "NUM" and head.norm not in ("one", "1") and subject[0].norm != "the"
    is_plural = head.tag in ("NNS", "NNPS") or head.norm in PLURALS or is_count or any(t.norm == "and" for t in subject)
    person = 2 if is_plural else 0 if head.norm == "i" else 1
    place = find(rest, lambda term: term.pos != "ADV")
    forms = next((forms for forms in AGREEMENT if is_at(rest, place, forms)), None)
    if forms is None or rest[place].norm == forms[person] or rest[place].text == "ai":
        return [*subject, *rest]
    negation = [new("not", "PART")] if forms[person] == "am" and is_at(rest, place + 1, ["not"]) else []
    return [*subject, *rest[:place], rest[place].spelled(forms[person]), *negation, *rest[place + 1 + len(negation) :]]


def negated(terms: Terms) -> Terms:
    place = find(terms, lambda term: term.pos == "AUX") + 1
    return terms if is_at(terms, place, ["not"]) else [*terms[:place], new("not", "PART"), *terms[place:]]


def in_sentence(terms: Terms, lexicon: Lexicon, is_name: bool = False) -> Terms:
    """Without the capital that the first word has only because it was first. `is_name` says that a name is likely."""
    if not terms or not (terms[0].opens and terms[0].text.istitle()) or _keeps_capital(terms, lexicon, is_name):
        return terms
    return [terms[0]._replace(text=terms[0].text.lower()), *terms[1:]]


def _keeps_capital(terms: Terms, lexicon: Lexicon, is_name: bool) -> bool:
    first, lemma = terms[0], inflection.singular(terms[0].norm)
    if first.norm in words.WEEKDAYS | words.MONTHS | {"i"}:
        return True
    if first.pos not in OPEN_CLASSES or first.norm in words.FUNCTION_WORDS | words.NEGATIVES | words.TIME_NOUNS:
        return False
    if inflection.is_lemma(first.norm.removesuffix("ly"), "adj") and first.norm.endswith("ly"):
        return False
    is_verb_form = inflection.verb_base(first.norm) != first.norm
    is_common = is_verb_form or any(inflection.is_lemma(lemma, part) for part in ("noun", "adj", "verb"))
    if not is_common and first.tag not in ("JJR", "JJS", "NNS"):
        return True
    if first.pos != "VERB" and len(terms) > 1 and (terms[1].text.istitle() or terms[1].tag == "POS"):
        return True
    is_alone = lemma == first.norm and not is_verb_form and (len(terms) == 1 or terms[1].pos not in ("NOUN", "ADJ"))
    is_person = first.pos == "PROPN" and lexicon.noun_classes.get(lemma) == "person"
    return is_alone and (is_name or is_person)


def completion(terms: Terms, probability: float, ending: str, lexicon: Lexicon) -> Completion:
    terms = _inflected(terms)
    text = "".join(("" if term.joined else " ") + ("I" if term.norm == "i" else term.text) for term in terms).strip()
    found = [word for word in Grammar(_tree(terms), lexicon).words(0, len(terms)) if word.kind != PRONOUN]
    omitted = tuple(word.text for word in found if not terms[word.token].said)
    return Completion(
        tuple(word.text for word in found), probability, omitted, False, text[0].upper() + text[1:] + ending
    )


def _inflected(terms: Terms) -> Terms:
    """From "she did order" to "she ordered"."""
    helper = find(terms, lambda term: term.pos == "AUX")
    verb = find(terms, lambda term: term.pos == "VERB", helper)
    if not is_at(terms, helper, TENSES) or verb == len(terms):
        return terms
    is_negated = any(term.norm == "not" for term in terms[helper:verb])
    tag = "VB" if is_negated else TENSES[terms[helper].norm]
    terms = list(terms)
    for place in range(verb, len(terms)):
        if place > verb and terms[place].norm == "to":
            break
        if place == verb or (terms[place].tag == "VB" and terms[place - 1].norm in ("and", "or")):
            term = terms[place]
            is_inflected = (
                tag in ("VBD", "VBZ") and term.text != term.lemma and term.lemma in inflection.lemmas(term.text, tag)
            )
            terms[place] = term if is_inflected else term._replace(text=inflection.inflect(term.lemma, tag))
    return terms if is_negated else [*terms[:helper], *terms[helper + 1 :]]


def _tree(terms: Terms) -> Tree:
    """A flat parse, with as much as a message needs: which noun heads a phrase, and its preposition."""
    heads, labels = list(range(len(terms))), ["dep"] * len(terms)
    for place, term in enumerate(terms):
        verb = max((i for i in range(place) if terms[i].pos == "VERB"), default=None)
        is_particle = term.norm in words.PARTICLES and (term.dep == "prt" or not term.is_preposition)
        if is_particle and verb is not None and (term.dep == "prt" or term.norm not in ("back", "around")):
            heads[place], labels[place] = verb, "prt"
    governed = None  # the last noun with a preposition, which its conjuncts share
    for phrase in phrases(terms):
        head, before = phrase.head, phrase.start - 1
        for place in range(phrase.start, head):
            heads[place], labels[place] = head, "nummod" if terms[place].pos == "NUM" else "compound"
        if is_at(terms, before - 1, ["because"]):
            continue
        if phrase.preposition or (is_at(terms, before, ["to"]) and not terms[phrase.start].is_verb):
            heads[head], labels[head], governed = before, "pobj", head
        elif governed is not None and is_at(terms, before, ("and", "or", ",")):
            heads[head], labels[head] = governed, "conj"
        else:
            is_adverbial = is_time(terms[phrase.start : phrase.end]) and terms[head].dep != "nsubj"
            is_recipient = terms[head].dep == "dative" and whole_end(terms, phrase.end) > phrase.end
            labels[head], governed = "npadvmod" if is_adverbial else "dative" if is_recipient else "dep", None
    strings, places = StringStore(), list(range(len(terms)))
    columns = [labels, *zip(*map(_columns, terms), strict=True)]
    dep, pos, tag, lemmas, norm = ([strings.add(value) for value in column] for column in columns)
    unused = dict.fromkeys(["orth", "entity", "offset", "end"], places)
    return Tree(strings, pos=pos, tag=tag, dep=dep, lemmas=lemmas, norm=norm, head=heads, **unused)


def _columns(term: Term) -> tuple[str, str, str, str]:
    if term.pos == "INTJ" and inflection.is_lemma(term.norm, "adj"):
        return "ADJ", "JJ", term.norm, term.norm  # "Fine."
    is_plural = term.pos == "PROPN" and not term.text.istitle() and inflection.lemmas(term.norm, "NNS")
    return term.pos, term.tag, inflection.singular(term.norm) if is_plural else term.lemma or term.norm, term.norm
