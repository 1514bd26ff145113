"""Passages to train on: cut from documents at random, and typed as people type."""

from collections.abc import Iterator
from dataclasses import replace
from random import Random

from .labels import Document, Word
from .sources import WHOLE, Source

ALONE = 0.6  # the share of passages that are one sentence
OPENERS = [["@user"], ["@user"], ["@user", "@user"], ["RT", "@user", ":"], ["lol"], ["omg"], ["Breaking", ":"]]
CLOSERS = [["http://link"], ["😂"], ["lol"], [":)"], ["❤", "http://link"], ["@user"], ["via", "@user"], ["..."]]
CHATTY = {"you": "u", "your": "ur", "are": "r", "n't": "nt", "'m": "m", "'ve": "ve", "because": "cuz", "and": "&",
          "people": "ppl", "please": "pls", "with": "w", "'re": "re", "about": "bout", "them": "em"}  # fmt: skip


def mixed(sources: dict[str, Source], random: Random) -> Iterator[Document]:
    """Passages without end, in which each source has the share that its passes give it."""
    streams = [_passages(source, random) for source in sources.values() if source.documents]
    wanted = [size(source) for source in sources.values() if source.documents]
    read = [0.0] * len(streams)
    while True:
        behind = min(range(len(streams)), key=read.__getitem__)
        passage = next(streams[behind])
        read[behind] += len(passage) / wanted[behind]
        yield varied(passage, random)


def size(source: Source) -> float:
    """How many of its words a whole run reads."""
    return source.passes * sum(map(len, source.documents))


def _passages(source: Source, random: Random) -> Iterator[Document]:
    while True:
        passages = [passage for document in source.documents for passage in _cut(document, source.passage, random)]
        random.shuffle(passages)
        yield from passages


def _cut(document: Document, most: int, random: Random) -> Iterator[Document]:
    if most == WHOLE:
        yield document
        return
    ends = [i for i, word in enumerate(document) if word.starts_sentence and i] + [len(document)]
    start, limit = 0, random.randint(0, most)
    for end, following in zip(ends, [*ends[1:], 10**9], strict=True):
        if following - start > limit:
            yield document[start:end]
            start, limit = end, 0 if random.random() < ALONE else random.randint(most // 3, most)


def varied(passage: Document, random: Random) -> Document:
    """A copy, at times in another case, without its full stops, or dressed as a post."""
    words = [
        replace(word, starts_paragraph=False) if word.starts_paragraph and (i == 0 or random.random() < 0.4) else word
        for i, word in enumerate(passage)
    ]
    style = random.random()
    if style < 0.12:
        words = [replace(word, text=word.text.lower()) for word in words]
    elif style < 0.14:
        words = [replace(word, text=word.text.capitalize()) for word in words]
    if len(words) < 45 and all(word.tag for word in words) and random.random() < 0.2:
        words = _as_post(words, random)
    elif len(words) > 2 and words[-1].text == "." and random.random() < 0.15:
        words = words[:-1]
    return words


def _as_post(words: Document, random: Random) -> Document:
    roots = [word.number for word in words if word.head == word.number] or [-1]
    nouns = [word.text for word in words if word.tag.startswith(("NOUN", "ADJ", "PROPN"))] or ["news"]
    tags = [
        part for _ in range(random.randint(1, 3)) for part in ("#", random.choice(nouns) + random.choice(["", "life"]))
    ]
    opener = random.choice(OPENERS) if random.random() < 0.5 else []
    closer = random.choice([*CLOSERS, tags, tags, tags]) if random.random() < 0.7 else []
    chatty, unpunctuated, lower = (random.random() < share for share in (0.4, 0.5, 0.3))
    governors = {word.head for word in words if word.head != word.number}
    post = []
    for word in words:
        text = word.text.lower() if lower else word.text
        if unpunctuated and text in ".," and word.number not in governors:
            continue
        if word.tag.startswith("PROPN") and word.number not in governors and word.relation != "compound":
            text = "@user" if random.random() < 0.4 else text
        elif chatty:
            text = text[:-1] if word.tag.endswith("VBG") and random.random() < 0.4 else CHATTY.get(text, text)
        post.append(replace(word, text=text))

    def extra(texts: list[str], root: int) -> Document:
        return [Word(text, -2, tag="X XX", head=root, relation="dep") for text in texts]

    return extra(opener, roots[0]) + post + extra(closer, roots[-1]) or words
