"""German sentences as messages, from the TIGER labels of spaCy's German pipelines."""

from spacy.tokens import Doc, Span, Token

from ..language.words import word_set
from .lexicon import Lexicon
from .words import MODIFIER, NOUN, PRONOUN, VERB, Sentence, Word, plain

ANAPHORS = word_set("es sie er ihn ihm ihnen das die den dem der dies diese diesen dieses welche eins einen")
AUXILIARIES = word_set("sein werden können müssen sollen wollen dürfen")
FUNCTION_LEMMAS = word_set("anderer viel wenig bisschen bitte danke mal")
TIMES = word_set("sekunde minute stunde tag woche monat jahr moment morgen mittag abend nacht uhr weile")
OPENERS = word_set("bitte dann jetzt nun und so mal")
ALSO_NOUNS = word_set(
    "antwort arbeit bau decke fahrt frage kippe klingel koch park pflanze pumpe ruf salz schlaf spiel spüle start "
    "stelle suche tank wechsel würze zahl"
)
CONTRACTIONS = {
    **{"im": "in", "ins": "in", "am": "an", "ans": "an", "aufs": "auf", "vom": "von"},
    **{"zum": "zu", "zur": "zu", "beim": "bei", "fürs": "für", "ums": "um", "durchs": "durch"},
}
TWO_WAY = word_set("an auf hinter in neben über unter vor zwischen")
MOST_CONJUNCTS = 20  # that are searched for the first, which has the preposition
CASES = {"da": "dat.", "ag": "gen.", "og": "gen."}


def sentences(doc: Doc, lexicon: Lexicon) -> list[Sentence]:
    return [_sentence(span, lexicon.german_verbs) for span in doc.sents]


def particles(sentence: Span) -> list[str]:
    return []  # a German verb's particle is part of its lemma


def governor(token: Token) -> Token | None:
    """The verb that a word is an argument of, or the word itself if it heads the utterance. None for a modifier."""
    while token.dep_ in ("cj", "cd"):
        token = token.head
    if token.dep_ == "nk" and token.head.pos_ == "ADP" and token.pos_ != "ADJ":
        # The parser hangs the goal of a verb on its object as often as not, so any such phrase counts.
        return token.head.head
    return token.head if token.dep_ in ("ROOT", "sb", "oa", "oa2", "da", "og", "pd", "oc") else None


def _sentence(span: Span, verbs: dict[str, str]) -> Sentence:
    opening = _opening_verb(span, verbs)
    words = []
    for token in span:
        text, kind = (opening[token.i], VERB) if token.i in opening else (token.lemma_.lower(), _kind(token))
        if kind == VERB:
            text = verbs.get(token.lower_, text)
            if text in AUXILIARIES or (text == "haben" and any(child.dep_ == "oc" for child in token.children)):
                continue
            text = "".join(child.lower_ for child in token.children if child.tag_ == "PTKVZ") + text
        if kind == PRONOUN:
            words.append(Word(_mark(token), kind, token.i, token.idx))
        elif kind and text not in FUNCTION_LEMMAS and (text := plain(text)):
            words.append(Word(_mark(token) + text if kind == NOUN else text, kind, token.i, token.idx))
    has_verb = bool(opening) or any(token.tag_.endswith(("FIN", "IMP")) for token in [span.root, *span.root.conjuncts])
    return Sentence(span[0].idx, words, not has_verb and any(token.is_alpha or token.like_num for token in span))


def _opening_verb(span: Span, verbs: dict[str, str]) -> dict[int, str]:
    """The lemma of a verb that opens the sentence, by position: taggers trained on news take most for nouns."""
    for token in span[:4]:
        before = span.doc[span.start : token.i]
        is_first = before.text.endswith(",") or all(each.lower_ in OPENERS for each in before)
        if not is_first or token.lower_ in OPENERS or token.i + 1 == span.end:
            continue
        after = token.nbor()
        opens_object = after.tag_ in ("ART", "PPER", "PRF", "PPOSAT") and after.lower_ not in ("des", "der")
        lemma = verbs.get(token.lower_)
        if token.lower_ in ALSO_NOUNS:
            fits = opens_object or after.lower_ in ("mal", "schon", "doch")
        else:
            fits = opens_object or (after.pos_ != "PUNCT" and not after.tag_.startswith("V"))
        if lemma and fits:
            return {token.i: lemma}
        if opens_object and token.pos_ in ("NOUN", "PROPN", "X") and not token.lower_.endswith("n"):
            return {token.i: token.lower_.removesuffix("e") + "en"}
    return {}


def _kind(token: Token) -> str | None:
    if token.pos_ in ("VERB", "AUX"):
        return VERB
    if token.pos_ in ("NOUN", "PROPN"):
        return None if token.lemma_.lower() in TIMES and token.dep_ not in ("ROOT", "sb") else NOUN
    if token.pos_ == "PRON":
        return PRONOUN if token.lower_ in ANAPHORS and token.tag_ != "PRELS" and token.dep_ != "ep" else None
    if token.pos_ == "ADJ" or (token.tag_ == "ADJD" and token.dep_ in ("pd", "ROOT")):
        return None if token.head.lemma_.lower() in TIMES else MODIFIER
    return None


def _mark(noun: Token) -> str:
    """The preposition, and the case where it tells the hearer something that the bare noun would not."""
    first = noun
    for _ in range(MOST_CONJUNCTS):
        first = first.head if first.dep_ in ("cj", "cd") else first
    endings = {child.lower_[-2:] for child in noun.lefts if child.pos_ == "DET"}
    if first.dep_ == "nk" and first.head.pos_ == "ADP":
        written = first.head.lower_
        preposition = CONTRACTIONS.get(written, plain(written))
        plural_dative = "en" in endings and "Number=Plur" in noun.morph
        dative = written in ("im", "am") or endings & {"em", "er"} or plural_dative
        return f"{preposition}.dat." if preposition in TWO_WAY and dative else f"{preposition}."
    if "en" in endings and "Number=Sing" in noun.morph:
        return "acc."
    return CASES.get(first.dep_, "")
