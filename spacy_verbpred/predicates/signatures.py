"""A typed verb's signature, and the ever broader ones that it backs off to."""

from collections.abc import Mapping

ABSENT, UNKNOWN, ANY = "_", "?", "*"
Signature = tuple[str, str]


def slots(subject: int | None, subject_type: str | None, target: int | None, object_type: str | None) -> Signature:
    """The types of two arguments, which are None where there is none."""
    return (
        subject_type or (ABSENT if subject is None else UNKNOWN),
        object_type or (ABSENT if target is None else UNKNOWN),
    )


def lineage(name: str, parents: Mapping[str, str | None]) -> list[str]:
    """The type and those above it, nearest first."""
    parent = parents[name]
    return [name, *lineage(parent, parents)] if parent else [name]


def broad_types(parents: Mapping[str, str | None]) -> dict[str, str]:
    """Each type's ancestor just below the top of the hierarchy, such as `person` for `athlete`."""
    return {name: lineage(name, parents)[-2:][0] for name in parents} | {name: name for name in (ABSENT, UNKNOWN, ANY)}


def ladder(subject: str, target: str, broad: Mapping[str, str]) -> list[Signature]:
    """The signature itself, then its back-offs. The object says more of a verb's sense, so it is given up last."""
    return [
        (subject, target),
        (broad[subject], target),
        (ANY, target),
        (broad[subject], broad[target]),
        (ANY, broad[target]),
        (ANY, ANY),
    ]


def written(lemma: str, preposition: str | None, subject: str, target: str) -> str:
    """Such as "beat(person, sportsteam)", "sleep(person)" or "pour into(_, container)"."""
    verb = f"{lemma} {preposition}" if preposition else lemma
    return f"{verb}({subject})" if target == ABSENT else f"{verb}({subject}, {target})"
