"""Uses of verbs with their frames, from FrameNet 1.7."""

import zlib
from collections.abc import Iterator
from typing import Any, NamedTuple
from xml.etree import ElementTree

from .. import nltk_corpora

AT_LEAST, AT_MOST = 20, 100
TARGET = ".//{*}layer[@name='Target']/{*}label"


class Use(NamedTuple):
    text: str
    offset: int  # of the verb, in characters
    verb: str
    label: str


def is_for_tuning(verb: str) -> bool:
    """Half of the verbs may shape a build. The others only measure it."""
    return zlib.crc32(verb.encode()) % 2 == 0


def units(*, tuning: bool) -> Iterator[tuple[str, str, Any]]:
    """Each verb of one half with each of its frames, and the file of its exemplars if there is one."""
    nltk_corpora.require("framenet_v17")
    from nltk.corpus import framenet

    for entry in framenet.xml("luIndex.xml").iterfind("{*}lu"):
        verb, _, part = entry.get("name").rpartition(".")
        if part == "v" and is_for_tuning(verb) == tuning:
            file = framenet.abspath(f"lu/lu{entry.get('ID')}.xml") if entry.get("hasAnnotation") == "true" else None
            yield verb, entry.get("frameName"), file


def exemplars(*, tuning: bool, at_most: int = AT_MOST) -> Iterator[Use]:
    """Sentences for each verb of one half in each of its frames, where there are enough."""
    for verb, frame, file in units(tuning=tuning):
        if file is not None:
            # NLTK's own view of the sentences takes longer than annotating them.
            with file.open() as stream:
                sentences = ElementTree.parse(stream).iterfind(".//{*}sentence")
            found = [
                Use(sentence.findtext("{*}text", ""), int(target.attrib["start"]), verb, frame)
                for sentence in sentences
                if (target := sentence.find(TARGET)) is not None
            ]
            yield from found[:at_most] if len(found) >= AT_LEAST else []


def running_text() -> Iterator[Use]:
    """The verbs of the documents that were annotated in full."""
    nltk_corpora.require("framenet_v17")
    from nltk.corpus import framenet

    for document in framenet.docs_metadata():
        with framenet.abspath(f"fulltext/{document.filename}").open() as file:
            sentences = ElementTree.parse(file).iterfind(".//{*}sentence")
        for sentence in sentences:
            for labels in sentence.iterfind("{*}annotationSet[@luName]"):
                verb, _, part = labels.attrib["luName"].rpartition(".")
                if part == "v" and (target := labels.find(TARGET)) is not None:
                    yield Use(
                        sentence.findtext("{*}text", ""), int(target.attrib["start"]), verb, labels.attrib["frameName"]
                    )
