"""English closed classes and inflection. Matching goes by form, since taggers stumble on idioms and headlines."""

import re
from functools import cache


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


ARTICLES = _words("a an the")
POSSESSIVES = _words("my your his her its our their thy whose 's '")
REFLEXIVES = _words("myself yourself himself herself itself oneself ourselves yourselves themselves")
PERSONS = _words("i you he she it we they one me him her us them")
NEGATIONS = _words("not never without hardly barely scarcely")
PARTICLES = _words("up down out off on in over away back around about along")
PREPOSITIONS = _words(
    "about above across after against along among around as at before behind below beneath beside between beyond by "
    "down during for from in into like of off on onto out over since than through till to toward towards under until "
    "up upon with within without"
)
FUNCTION_WORDS = (
    ARTICLES | POSSESSIVES | REFLEXIVES | PERSONS | PREPOSITIONS
    | _words(
        "all also although am and another any anyone anything are be because been being both but can could did do "
        "does doing done each either else even ever every everyone everything had has have having here hers how if "
        "is just many may might mine more most much must neither never no nor not nothing now oh only or other ours "
        "really shall should so some someone something such that theirs then there these this those though too uh "
        "um very was were what when where whether which while who whom why will would yeah yes yet yours"
    )
)  # fmt: skip
CLITICS = {"n't": "not", "ca": "can", "wo": "will", "'ll": "will", "'ve": "have", "'re": "are", "'m": "am"}

_IRREGULAR_VERBS = """
be am is are was were been being 's, have has had having 'd, do does did done doing, go goes went gone going gon,
get got gotten, arise arose arisen, bear bore borne, beat beaten, become became, begin began begun, bend bent,
bind bound, bite bit bitten, bleed bled, blow blew blown, break broke broken, breed bred, bring brought, build built,
burn burnt, buy bought, catch caught, choose chose chosen, cling clung, come came, creep crept, deal dealt, dig dug,
dive dove, draw drew drawn, dream dreamt, drink drank drunk, drive drove driven, eat ate eaten, fall fell fallen,
feed fed, feel felt, fight fought, find found, flee fled, fling flung, fly flew flown, forget forgot forgotten,
forgive forgave forgiven, freeze froze frozen, give gave given, grind ground, grow grew grown, hang hung, hear heard,
hide hid hidden, hold held, keep kept, kneel knelt, know knew known, lay laid, lead led, lean leant, leap leapt,
learn learnt, leave left, lend lent, lie lay lain, light lit, lose lost, make made, mean meant, meet met, pay paid,
prove proven, ride rode ridden, ring rang rung, rise rose risen, run ran, say said, see saw seen, seek sought,
sell sold, send sent, sew sewn, shake shook shaken, shine shone, shoot shot, show shown, shrink shrank shrunk,
sing sang sung, sink sank sunk, sit sat, slay slew slain, sleep slept, slide slid, sling slung, smell smelt, sow sown,
speak spoke spoken, speed sped, spell spelt, spend spent, spill spilt, spin spun, spit spat, spoil spoilt,
spring sprang sprung, stand stood, steal stole stolen, stick stuck, sting stung, stink stank stunk,
strike struck stricken, string strung, swear swore sworn, sweep swept, swim swam swum, swing swung, take took taken,
teach taught, tear tore torn, tell told, think thought, throw threw thrown, tread trod trodden, wake woke woken,
wear wore worn, weave wove woven, weep wept, win won, wind wound, wring wrung, write wrote written
"""
_VERBS = {base: set(forms) for base, *forms in map(str.split, _IRREGULAR_VERBS.split(","))}
_BASES = {form: base for base, forms in _VERBS.items() for form in forms if form not in _VERBS}
_PLURALS = {
    "man": "men", "woman": "women", "child": "children", "foot": "feet", "tooth": "teeth", "goose": "geese",
    "mouse": "mice", "life": "lives", "knife": "knives", "wife": "wives", "wolf": "wolves", "leaf": "leaves",
    "half": "halves", "calf": "calves", "shelf": "shelves", "thief": "thieves", "potato": "potatoes",
}  # fmt: skip
_SINGULARS = {plural: singular for singular, plural in _PLURALS.items()}
_SPELLINGS = {"our": "or", "ours": "ors", "ise": "ize", "ence": "ense", "plough": "plow"}
_BRITISH = re.compile("(?<=...)(ours?|ise|ence)$|^plough")
_SHORT_SYLLABLE = re.compile("(?<![aeio])[aeiou][bdglmnprt]$")
_VOWELS = re.compile("[aeiouy]+")


def is_content(word: str) -> bool:
    return len(word) > 1 and word.isalpha() and word not in FUNCTION_WORDS


def spellings(word: str) -> set[str]:
    """A British word and its American spelling."""
    return {word, _BRITISH.sub(lambda part: _SPELLINGS[part[0]], word)}


def without_s(word: str) -> str:
    if word in _SINGULARS or len(word) < 4 or not word.endswith("s") or word.endswith(("ss", "us", "is", "news")):
        return _SINGULARS.get(word, word)
    if word.endswith("ies") and len(word) > 4:
        return word[:-3] + "y"
    return word[:-2] if word.endswith(("ches", "shes", "sses", "xes")) else word[:-1]


def with_s(word: str) -> str:
    takes_es = word.endswith(("s", "x", "z", "ch", "sh")) or _ends_in_lone_y(word)
    return _PLURALS.get(word) or _suffixed(word, "es" if takes_es else "s")


@cache
def verb_forms(word: str) -> frozenset[str]:
    base = _BASES.get(word) or without_s(word)
    if base in ("be", "have", "do", "go"):
        return frozenset({base, *_VERBS[base]})
    stems = [base]
    if _SHORT_SYLLABLE.search(base):
        # One syllable always doubles its last letter; for longer words it depends on stress and dialect.
        stems = [base + base[-1]] if len(_VOWELS.findall(base)) == 1 else [base, base + base[-1]]
    regular = [_suffixed(stem, ending) for stem in stems for ending in ("ed", "ing")]
    regular += [form[:-1] for form in regular if form.endswith("ing") and len(form) > 5]  # kickin'
    return frozenset({word, base, with_s(base), *regular, *_VERBS.get(base, ())})


def is_participle_or_past(word: str) -> bool:
    return word in _BASES or (len(word) > 5 and word.endswith(("ing", "ed")) and word not in _VERBS)


def comparatives(word: str) -> set[str]:
    return {_suffixed(stem, ending) for stem in (word, word + word[-1]) for ending in ("er", "est")}


def _suffixed(stem: str, ending: str) -> str:
    if ending == "ing":
        if stem.endswith("ie"):
            return stem[:-2] + "ying"
        return (stem if stem.endswith(("ee", "oe", "ye")) else stem.removesuffix("e")) + ending
    if ending == "s":
        return stem + ending
    return (stem[:-1] + "i" if _ends_in_lone_y(stem) else stem.removesuffix("e")) + ending


def _ends_in_lone_y(word: str) -> bool:
    return word[-1] == "y" and word[-2:-1] not in "aeiou"
