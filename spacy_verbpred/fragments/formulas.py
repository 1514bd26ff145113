"""English set phrases, headings and signatures, which stand for no longer message."""

import re

from spacy.tokens import Span

# Not compiled here, since many programs never need it.
_FORMULAS = r"""(?isx)
    (?:(?:oh|ah|well|ok|okay|and|yes|no)\W+)?(?:
    (?:hi|hello|hey|hiya|howdy|greetings|dear|welcome|bye|goodbye|farewell|cheers|thanks?|thx|congrat\w+|apologies
      |sincerely|regards|yours\ (?:truly|faithfully|sincerely)|pardon|excuse\ me|sorry|bless\ you|see\ you|take\ care
      |(?:many|much|big|special)\ (?:thanks|obliged|appreciated|love)|(?:with|lots\ of)\ (?:love|thanks|pleasure)
      |(?:best|kind|kindest|warm|warmest|all\ the)\ (?:regards|wishes|best)|(?:sent|posted|written|edited)\ (?:from|by)
      |good\ (?:morning|afternoon|evening|night|day|bye|luck|question|point|grief|heavens|lord|god)
      |(?:happy|merry)\ (?:birthday|christmas|new\ year|holidays|easter|anniversary)
      |(?:nice|good|pleased|glad|great)\ to\ (?:meet|see|hear|know|talk)
      |no\ (?:problem|worries|idea|clue|comment|way|matter|kidding|question|doubt|wonder|offen[cs]e|preference)
      |not\ (?:sure|a\ clue|a\ problem|at\ all|telling)|(?:do\ not|dont|can\ not)\ (?:know|care|remember|say|mind|tell)
      |(?:just|one|wait)\ (?:a\ )?(?:moment|second|sec)|none\ of\ your|never\ mind|let\ me|hang\ on|hold\ on|beats\ me
      |(?:my|dear)\ (?:god|goodness|pleasure|bad|apologies)|(?:hard|difficult)\ to\ (?:say|tell)|(?:it\ )?depends
      |(?:great|tough|hard|interesting|excellent)\ question|(?:no|without)\ (?:answer|reply|response)|well\ done
      |with\ (?:all\ due\ )?respect|by\ the\ way|for\ (?:god|heaven|goodness)
    )\b.*
    |best|love|guess|dunno|idk|wow|huh|eh|lol|omg|wtf|cmon|lmao|haha\w*|whatever|oops|ugh|what|who|right|really|seriously|silence
    |you\ too|same\ here|exactly|indeed|wait|look|listen|damn|shit|fuck|god|nonsense|anyway
    )\W*"""


def is_formula(text: str) -> bool:
    return re.fullmatch(_FORMULAS, text) is not None


def is_heading(sentence: Span, is_prose: bool) -> bool:
    """Of a title, a label or a name under a letter.

    In prose, so is any bare noun, and whatever has a line of its own. In a script, those may well be steps.
    """
    text = sentence.text
    words = [token for token in sentence if token.is_alpha]
    if text.lstrip().startswith("#") or text.rstrip().endswith(":"):
        return True
    if is_prose and not any(word.pos_ in ("DET", "ADP", "PRON", "PART") for word in words[:2]):
        return True
    ends_line = "\n" in text[len(text.rstrip()) :]
    opens_line = sentence.start > 0 and "\n" in sentence[0].nbor(-1).text
    is_titled = len(words) > 1 and all(word.is_title for word in words if not word.is_stop) and words[-1].is_title
    has_stop = text.rstrip(" \n\"'”’)").endswith((".", "!", "?"))
    return not has_stop and (is_titled or (is_prose and (opens_line or ends_line)))
