"""Sentences made from patterns, for what the labelled data is thin on. assets/encoder explains their notation."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import count
from random import Random
from typing import NamedTuple

import srsly
from spacy.util import minibatch

from spacy_verbpred.language.inflection import inflect
from spacy_verbpred.language.words import NEGATIVES

from .labels import Document, Word
from .lexicon import ASSETS

USES_OF_A_WORD, USES_OF_A_PATTERN = 26, 130
FORMS = {"do": "VB", "does": "VBZ", "did": "VBD", "doing": "VBG", "done": "VBN"}
PRONOUNS = {"subject": ["he", "she", "someone", "she", "he"], "object": ["him", "her", "them", "us", "me", "someone"]}
PEOPLE = (
    "the_senator the_teacher my_brother a_neighbour the_company the_government the_driver our_landlord the_manager "
    "the_committee her_mother the_coach a_witness the_court this_person the_bank a_student the_officer his_lawyer "
    "the_president my_friend the_team the_doctor the_council a_customer the_union Congress the_author"
)
PLACES = "Paris Ohio Leeds Kenya the_city the_village the_market the_island the_port Texas the_school the_castle Peru"
MARKED = re.compile(r"(?P<slot>.+?)(?:>(?P<head>\d+):(?P<relation>\w+))?(?P<roles>(?:@\d+:\w+)*)(?P<alone>(?<=\w)!)?")
VERBAL = re.compile(r"(?P<form>clause|do|does|did|doing|done)(?:<(?P<subject>[AB]?))?(?:=(?P<happened>[-.\d]+))")
AFFIRMED, NEGATED, OPEN = range(3)


class Setting(NamedTuple):
    """What stands around an embedding word: before a verb, the verb's form, and before an adjective."""

    polarity: int
    before_verb: str
    tag: str
    before_adjective: str
    end: str = "."


SETTINGS = [
    *[Setting(AFFIRMED, "A:subject", "VBD", "A:subject was")] * 4,
    Setting(AFFIRMED, "A:subject", "VBZ", "A:subject is"),
    Setting(AFFIRMED, "A:subject has|had", "VBN", "A:subject has|had been"),
    *[Setting(NEGATED, "A:subject did n't|not", "VB", "A:subject was n't|not")] * 3,
    Setting(NEGATED, "A:subject does n't|not", "VB", "A:subject is n't|not"),
    Setting(NEGATED, "A:subject never|has_n't|had_not|has_never", "VBN", "A:subject was never"),
    Setting(NEGATED, "nobody|no_one", "VBD", "nobody|no_one was"),
    Setting(OPEN, "A:subject will|might|may|should|would", "VB", "A:subject will|might|may|would be"),
    Setting(OPEN, "did|does|will A:subject", "VB", "was|is A:subject", "?"),
]


class Phrase(NamedTuple):
    words: Document
    head: Word


class Writer:
    """Fills patterns with the phrases of treebanks, whose labels they keep."""

    def __init__(self, documents: Iterable[Document], random: Random) -> None:
        self.random, self.numbers = random, count()
        self.objects = list(srsly.read_yaml(ASSETS / "encoder" / "objects.yml").items())
        self.names: list[Phrase] = []
        self.clauses: list[Phrase] = []
        self.verb_phrases: list[Phrase] = []
        for document in documents:
            self._collect(document)

    def _collect(self, document: Document) -> None:
        children: defaultdict[int, list[Word]] = defaultdict(list)
        for word in document:
            children[word.head] += [word] if word.head != word.number else []

        def phrase(head: Word, dependents: list[Word]) -> list[Phrase]:
            words = [head, *dependents]
            for word in words:
                words += children[word.number] if word is not head else []
            words.sort(key=lambda word: word.number)
            unbroken = words[-1].number - words[0].number == len(words) - 1
            plain = all(
                word.text.isalnum() and word.relation != "neg" and word.text.lower() not in NEGATIVES for word in words
            )
            return [Phrase(words, head)] if unbroken and plain and len(words) < 12 else []

        for word in document:
            below = children[word.number]
            if word.tag == "PROPN NNP" and word.relation == "nsubj":
                self.names += phrase(word, below) if len(below) < 2 else []
            elif word.tag.startswith("VERB") and "passive" not in word.tag and word.lemma != "be":
                after = [child for child in below if child.relation in ("dobj", "prt", "prep", "dative", "npadvmod")]
                after = [child for child in after if child.number > word.number]
                is_whole = not any(child.relation in ("ccomp", "xcomp", "acomp", "oprd", "attr") for child in below)
                if is_whole and after and word.relation not in ("relcl", "acl"):
                    self.verb_phrases += phrase(word, after)
                subjects = [
                    child for child in below if child.relation == "nsubj" and child.tag[-2:] not in ("WP", "DT")
                ]
                if is_whole and subjects and word.tag.endswith("VBD"):
                    self.clauses += phrase(word, subjects + after)

    def write(self, pattern: str) -> Document:
        marked = [MARKED.fullmatch(part) for part in pattern.split()]
        parts = [part for part in marked if part]
        lemma, things = self.random.choice(self.objects)
        things = self.random.sample(things, len(things))
        phrases = [self._fill(part["slot"], lemma, things) for part in parts]
        people = {
            part["slot"][0]: phrase.head for part, phrase in zip(parts, phrases, strict=True) if ":" in part["slot"]
        }
        for part, (_, word) in zip(parts, phrases, strict=True):
            if part["head"]:
                word.head, word.relation = phrases[int(part["head"])].head.number, part["relation"]
            if part["alone"]:
                word.arguments = word.arguments or {}
            for number, role in re.findall(r"@(\d+):(\w+)", part["roles"]):
                verb = phrases[int(number)].head
                verb.arguments = (verb.arguments or {}) | {word.number: role}
            if (slot := VERBAL.fullmatch(part["slot"])) and slot["form"] != "clause":
                name = "A" if slot["subject"] is None else slot["subject"]
                word.arguments = (word.arguments or {}) | ({people[name].number: "subject"} if name in people else {})
                word.has_all_arguments = name in people or not name
        sentence = [word for phrase in phrases for word in phrase.words]
        sentence[0].text = sentence[0].text[0].upper() + sentence[0].text[1:]
        return sentence

    def _fill(self, slot: str, lemma: str, things: list[str]) -> Phrase:
        if slot[1:] in (":subject", ":object"):
            return self.person(slot[2:])
        if verbal := VERBAL.fullmatch(slot):
            phrase = self._verbal(verbal["form"])
            phrase.head.happened = (float(verbal["happened"]) + 3) / 6
            return phrase
        if slot.startswith("VERB/"):
            choices = [inflect(lemma, slot.removeprefix("VERB/"))]
        elif slot == "THING":
            choices = [things.pop()]
        elif len(slot) > 1 and slot.endswith("?"):
            choices = [*slot[:-1].split("|"), ""]
        else:
            choices = PLACES.split() if slot == "PLACE" else slot.split("|")
        words = self.plain(self.random.choice(choices))
        return Phrase(words, words[-1] if words else Word("", -1))

    def plain(self, text: str) -> Document:
        return [Word(part, next(self.numbers)) for part in text.replace("_", " ").split()]

    def person(self, case: str) -> Phrase:
        kind = self.random.random()
        if kind < 0.25:
            return self._copy(self.random.choice(self.names))
        words = self.plain(self.random.choice(PRONOUNS[case] if kind < 0.55 else PEOPLE.split()))
        return Phrase(words, words[-1])

    def _verbal(self, form: str) -> Phrase:
        words, verb = self._copy(self.random.choice(self.clauses if form == "clause" else self.verb_phrases))
        if form != "clause":
            verb.text, verb.tag = inflect(verb.lemma, FORMS[form]), f"VERB {FORMS[form]}"
        elif words[0].text != "I" and not words[0].tag.startswith("PROPN"):
            words[0].text = words[0].text.lower()
        return Phrase(words, verb)

    def _copy(self, phrase: Phrase) -> Phrase:
        """With new numbers, and without the labels that depended on its old sentence."""
        new = {word.number: next(self.numbers) for word in phrase.words}
        copies = {}
        for word in phrase.words:
            arguments = {new[number]: role for number, role in (word.arguments or {}).items() if number in new}
            kept = arguments if word is phrase.head and word.arguments is not None else None
            head = new[word.head] if word is not phrase.head else -1
            copies[word.number] = Word(
                word.text,
                new[word.number],
                tag=word.tag,
                head=head,
                relation=word.relation,
                arguments=kept,
                lemma=word.lemma,
            )
        return Phrase(list(copies.values()), copies[phrase.head.number])


def read(treebank: Iterable[Document]) -> Iterator[Document]:
    """The sentences stand together at random, so that each is met in any part of a window."""
    writer = Writer(treebank, Random(0))
    sentences = list(_sentences(writer))
    writer.random.shuffle(sentences)
    for sentence in sentences:
        sentence[0].starts_sentence = True
    return ([word for sentence in batch for word in sentence] for batch in minibatch(sentences, 100))


def _sentences(writer: Writer) -> Iterator[Document]:
    lines = (ASSETS / "encoder" / "sentences.txt").read_text(encoding="utf-8").splitlines()
    for pattern in (line for line in lines if not line.startswith("#")):
        yield from (writer.write(pattern) for _ in range(USES_OF_A_PATTERN))
    for frame, groups in srsly.read_yaml(ASSETS / "encoder" / "embedding.yml").items():
        for values, entries in groups.items():
            affirmed, negated = map(float, values.split())
            # A short list holds the commonest words, and must not be drowned by the long ones.
            uses = round(USES_OF_A_WORD * max(1, 10 / len(entries.split())) ** 0.6)
            for entry in entries.split() * uses:
                yield writer.write(_embedding(frame, entry, affirmed, negated, writer.random))


def _embedding(frame: str, entry: str, affirmed: float, negated: float, random: Random) -> str:
    """A pattern in which the entry is affirmed, negated or left open, and the clause under it has its value."""
    setting = random.choice(SETTINGS)
    # What survives negation is presupposed, and survives a question too. All else is then open.
    is_presupposed = min(affirmed, negated) > 1.5
    happened = (affirmed, negated, negated - 0.3 if is_presupposed else -0.3 if "clause" in frame else -1.8)[
        setting.polarity
    ]
    is_denied = "not?" in frame and setting.polarity == AFFIRMED and abs(affirmed) > 2 and random.random() < 0.12
    frame = frame.replace("not?", "not" if is_denied else "")
    frame = re.sub(r"\b(clause|do|doing)(<B)?$", rf"\g<0>={-happened if is_denied else happened:.1f}", frame)
    verb, _, rest = entry.partition("_")
    words = (
        f"{setting.before_adjective} {rest}"
        if verb == "be"
        else f"{setting.before_verb} {inflect(verb, setting.tag)}_{rest}"
    )
    return f"{frame.replace('*', words)} {setting.end}"
