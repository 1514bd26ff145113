"""English closed classes, and the set words of names, in lower case."""


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


ARTICLES = word_set("a an the")
DEMONSTRATIVES = word_set("this that these those")
QUANTIFIERS = word_set("all some any both either neither none much many more most few several half")
NEGATIONS = word_set("not never without hardly barely scarcely")
NEGATIVES = word_set("no nobody nothing none neither noone")  # of a noun phrase
QUESTION_WORDS = word_set("who whom whose what which where when why how")
RELATIVES = word_set("who whom which that")
RELATIVE_ADVERBS = word_set("where when why how whereby")

MODALS = word_set("can could may might must shall should will would")
AUXILIARIES = MODALS | word_set("am is are was were do does did have has had")  # the forms that can open a question

# The pieces that a tokenizer cuts contractions into, each with its word in full. These have one reading:
CONTRACTIONS = {"n't": "not", "ca": "can", "wo": "will", "'ll": "will", "'ve": "have", "'re": "are", "'m": "am"}
CLIPPED = {"ca": "can", "wo": "will", "ai": "is", "sha": "shall"}  # before "n't"
CLITICS = {"'m": "am", "'re": "are", "'ve": "have", "'ll": "will", "'s": "is", "'d": "would"}
CLITICS |= {clitic[1:]: verb for clitic, verb in CLITICS.items()}  # posts leave out the apostrophe
CHATTY = {"nt": "not", "gon": "going", "wan": "want", "na": "to", "ta": "to", "u": "you"}
# The lemma of each auxiliary, and of each piece that stands for one.
AUXILIARY_LEMMAS = {modal: modal for modal in MODALS} | dict.fromkeys(["am", "is", "are", "was", "were"], "be")
AUXILIARY_LEMMAS |= dict.fromkeys(["do", "does", "did"], "do") | dict.fromkeys(["have", "has", "had"], "have")
AUXILIARY_LEMMAS |= {piece: AUXILIARY_LEMMAS[verb] for piece, verb in (CLIPPED | CLITICS).items()}

PARTICLES = word_set("up down out off on in over away back around about along")
PREPOSITIONS = word_set(
    "about above across after against along among around as at before behind below beneath beside between beyond by "
    "down during for from in into like of off on onto out over since than through till to toward towards under until "
    "up upon with within without"
)

WEEKDAYS = word_set("monday tuesday wednesday thursday friday saturday sunday")
MONTHS = word_set("january february march april may june july august september october november december")
TIME_NOUNS = WEEKDAYS | MONTHS | word_set(
    "second minute hour day week weekend month year decade century time while moment morning noon afternoon evening "
    "night midnight today tonight tomorrow yesterday am pm"
)  # fmt: skip

# In names, without their full stops
MENS_TITLES, WOMENS_TITLES = word_set("mr sir lord"), word_set("mrs ms miss lady madam dame")
TITLES = MENS_TITLES | WOMENS_TITLES | word_set(
    "dr doctor prof professor president elect chancellor premier minister secretary senator sen congressman "
    "congresswoman representative rep governor gov mayor judge justice king queen prince princess pope bishop rev "
    "reverend father captain capt colonel col lieutenant lt sergeant sgt general gen admiral officer chairman "
    "chairwoman speaker leader ambassador director ceo coach aunt uncle"
)  # fmt: skip
LEGAL_FORMS = word_set("inc incorporated corp corporation co ltd limited llc plc")
NOT_IN_INITIALS = word_set("of the and for on &")

# Pronouns
SUBJECT_PRONOUNS = word_set("i you he she it we they")
OBJECT_PRONOUNS = word_set("me you him her it us them")
PERSONS = SUBJECT_PRONOUNS | OBJECT_PRONOUNS | {"one"}
POSSESSIVES = word_set("my your his her its our their thy whose 's '")
INDEPENDENT_POSSESSIVES = word_set("mine yours his hers ours theirs")
REFLEXIVES = word_set("myself yourself himself herself itself oneself ourselves yourselves themselves")
INDEFINITE_PERSONS = word_set("someone somebody anyone anybody everyone everybody nobody noone")
INDEFINITE_THINGS = word_set("something anything everything nothing")

FIRST_SINGULAR = word_set("i me my mine myself")
FIRST_PLURAL = word_set("we us our ours ourselves")
SECOND_PERSON = word_set("you your yours yourself yourselves u ya y'all thou thee ye")
MASCULINE = word_set("he him his himself")
FEMININE = word_set("she her hers herself")
NEUTER = word_set("it its itself")
THIRD_PLURAL = word_set("they them their theirs themselves 'em ’em em")
THIRD_PERSON = MASCULINE | FEMININE | NEUTER | THIRD_PLURAL

FUNCTION_WORDS = (
    ARTICLES | POSSESSIVES | REFLEXIVES | PERSONS | PREPOSITIONS | DEMONSTRATIVES | QUESTION_WORDS | AUXILIARIES
    | INDEPENDENT_POSSESSIVES | INDEFINITE_THINGS
    | word_set(
        "all also although and another any anyone be because been being both but doing done each either else even "
        "ever every everyone having here if just many more most much neither never no nor not now oh only or other "
        "really so some someone such then there though too uh um very whether while yeah yes yet"
    )
)  # fmt: skip


def is_content(word: str) -> bool:
    return len(word) > 1 and word.isalpha() and word not in FUNCTION_WORDS


def initials(name: list[str]) -> str:
    return "".join(word[0] for word in name if word not in NOT_IN_INITIALS)
