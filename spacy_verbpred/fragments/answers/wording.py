"""A completed clause as a sentence, and as a message."""

from ...language import inflection, words
from ..english import Grammar
from ..lexicon import Lexicon
from ..model import Completion
from ..words import as_message
from .flat import flat_tree
from .phrases import phrase_end
from .terms import Term, Terms, find, find_helper, has, is_at, new

EXCHANGED = {
    **{"i": "you", "me": "you", "my": "your", "mine": "yours", "myself": "yourself"},
    **{"your": "my", "yours": "mine", "yourself": "myself", "yourselves": "ourselves"},
}
AS_SUBJECT = {"me": "I", "him": "he", "her": "she", "us": "we", "them": "they"}
# The forms for "I", for one other, and for several or "you".
AGREEMENT = [("am", "is", "are"), ("was", "was", "were"), ("have", "has", "have"), ("do", "does", "do")]
PLURALS = words.word_set("you we they these those both people police all several many some")
FREQUENCIES = words.word_set("never always sometimes often usually rarely seldom occasionally hardly")
ANY = words.word_set("any anyone anybody anything anywhere")
NO_NAMES = words.FUNCTION_WORDS | words.NEGATIVES | words.TIME_NOUNS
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
            is_subject = (verb < len(terms) and terms[verb].is_finite) or place < find(terms, lambda term: term.is_verb)
            text = "us" if is_plural else "me"
            text = AS_SUBJECT[text] if is_subject else text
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
    if len(subject) == 1 or subject[0].pos == "ADV" or has(subject, ["and"]):
        subject = [
            term.spelled(AS_SUBJECT[term.norm]) if term.norm in AS_SUBJECT and phrase_end(subject, i) == i + 1 else term
            for i, term in enumerate(subject)
        ]
    place = find(rest, lambda term: term.pos != "ADV")
    form = next((forms[_person(subject)] for forms in AGREEMENT if is_at(rest, place, forms)), None)
    if form is None or rest[place].norm == form or rest[place].text == "ai":
        return [*subject, *rest]
    after = rest[place + 1 :]
    if form == "am" and is_at(after, 0, ["not"]):
        after[0] = new("not", "PART")  # there is no "amn't"
    return [*subject, *rest[:place], rest[place].spelled(form), *after]


def _person(subject: Terms) -> int:
    """Its column in AGREEMENT."""
    start = find(subject, lambda term: term.pos != "ADV")
    head = subject[max(phrase_end(subject, start) - 1, 0)]
    is_count = head.pos == "NUM" and head.norm not in ("one", "1") and subject[0].norm != "the"
    if head.tag in ("NNS", "NNPS") or head.norm in PLURALS or is_count or has(subject, ["and"]):
        return 2
    return 0 if head.norm == "i" else 1


def with_frequency(terms: Terms, adverb: Terms) -> Terms:
    place = find_helper(terms) + 1
    return [*terms[:place], *adverb, *terms[place + is_at(terms, place, ["ever"]) :]]


def negated(terms: Terms) -> Terms:
    place = find_helper(terms) + 1
    if is_at(terms, place, ["not"]):
        return terms
    is_none = terms[0].norm == "there" and place < len(terms) and terms[place].pos == "NOUN"  # "There is no milk."
    return [*terms[:place], new("no", "DET") if is_none else new("not", "PART"), *terms[place:]]


def affirmed(terms: Terms) -> Terms:
    """What a yes says: "Won't you ever go?" gives "will go"."""
    kept = (term for term in terms if term.norm not in ("not", "ever", "yet"))
    return [term.spelled(term.norm) if term.is_auxiliary else term for term in kept]


def with_some(terms: Terms) -> Terms:
    """For a bare yes to "Has anyone called?" With "can" or "may", "any" mostly means whichever one likes."""
    if has(terms, ("can", "may")):
        return terms
    return [term.spelled("some" + term.norm[3:]) if term.norm in ANY else term for term in terms]


def in_sentence(terms: Terms, lexicon: Lexicon, is_name: bool = False) -> Terms:
    """Without the capital that the first word has only because it was first. `is_name` says that a name is likely."""
    if not terms or not (terms[0].opens and terms[0].text.istitle()) or _keeps_capital(terms, lexicon, is_name):
        return terms
    return [terms[0]._replace(text=terms[0].text.lower()), *terms[1:]]


def _keeps_capital(terms: Terms, lexicon: Lexicon, is_name: bool) -> bool:
    first, lemma = terms[0], inflection.singular(terms[0].norm)
    if first.norm in words.WEEKDAYS or first.norm in words.MONTHS or first.norm == "i":
        return True
    if first.pos not in OPEN_CLASSES or first.norm in NO_NAMES:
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
    found = Grammar(flat_tree(terms), lexicon).words(0, len(terms))
    omitted = as_message(word for word in found if not terms[word.token].said)
    return Completion(as_message(found), probability, omitted, exact=False, text=_sentence(terms, ending))


def _sentence(terms: Terms, ending: str) -> str:
    """A name such as "eBay" keeps its small letter, and the stop of "p.m." ends the sentence too."""
    text = "".join(("" if term.joined else " ") + ("I" if term.norm == "i" else term.text) for term in terms).strip()
    if terms[0].text.islower():
        text = text[0].upper() + text[1:]
    return text.removesuffix(ending) + ending


def _inflected(terms: Terms) -> Terms:
    """From "she did order" to "she ordered"."""
    helper = find_helper(terms)
    verb = find(terms, lambda term: term.pos == "VERB", helper)
    if not is_at(terms, helper, TENSES) or verb == len(terms):
        return terms
    is_negated = has(terms[helper:verb], ["not"])
    tag = "VB" if is_negated else TENSES[terms[helper].norm]
    terms = list(terms)
    for place in range(verb, len(terms)):
        term = terms[place]
        if place > verb and term.norm == "to":
            break
        is_conjunct = term.tag == "VB" and terms[place - 1].norm in ("and", "or")
        if (place == verb or is_conjunct) and not _has_form(term, tag):
            terms[place] = term._replace(text=inflection.inflect(term.lemma, tag))
    return terms if is_negated else [*terms[:helper], *terms[helper + 1 :]]


def _has_form(verb: Term, tag: str) -> bool:
    """The speaker's own spelling is kept: "learnt", not "learned"."""
    return tag in ("VBD", "VBZ") and verb.text != verb.lemma and verb.lemma in inflection.lemmas(verb.text, tag)
