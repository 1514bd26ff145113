"""The names of companies, parties and states: endings and initials."""

from ...language.words import LEGAL_FORMS, initials
from .name import Name, counted, grouped, has_one_leader

ENDINGS = LEGAL_FORMS | {"party"}
# Two letters are the initials of too many names to be matched by rule.
INITIALS = {"us": "unitedstates", "usa": "unitedstates", "unitedstatesofamerica": "unitedstates",
            "uk": "unitedkingdom", "un": "unitednations", "eu": "europeanunion", "ussr": "sovietunion"}  # fmt: skip
SHORTEST_INITIALS = 3


def join_bodies(bodies: list[Name]) -> None:
    by_key = {"".join(body.words): body for body in bodies}
    _join_endings(bodies)
    _join_known_initials(by_key)
    _join_initials(bodies, by_key)


def _join_endings(bodies: list[Name]) -> None:
    for companies in grouped(bodies, lambda body: "".join(_without_ending(body.words))):
        shortest, *others = sorted(companies, key=lambda body: (len(body.words), -body.count, body.spelling))
        for company in others:
            if shortest.kind == company.kind == "group":
                company.join(shortest, "ending")


def _join_known_initials(by_key: dict[str, Name]) -> None:
    for same in grouped([key for key in by_key if key in INITIALS], INITIALS.get):
        commonest = max(sorted(same), key=lambda key: by_key[key].count)
        in_full = by_key.get(INITIALS[commonest]) or by_key[commonest]
        for key in same:
            by_key[key].join(in_full, "initials")


def _join_initials(bodies: list[Name], by_key: dict[str, Name]) -> None:
    spelled_out = [body for body in bodies if body.kind == "group" and len(initials(body.words)) >= SHORTEST_INITIALS]
    for candidates in grouped(spelled_out, lambda body: initials(body.words)):
        short, bearers = by_key.get(initials(candidates[0].words)), counted(candidates, lambda body: body.root)
        if short and short.spelling.isupper() and short.kind in ("group", None) and has_one_leader(bearers):
            short.join(bearers.most_common(1)[0][0], "initials")


def _without_ending(words: list[str]) -> list[str]:
    return words[:-1] if len(words) > 1 and words[-1] in ENDINGS else words
