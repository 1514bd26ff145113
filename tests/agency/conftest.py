import pytest
import spacy

from spacy_verbpred.agency.acts import Account, Act, Party
from spacy_verbpred.agency.corpus import Corpus


@pytest.fixture(scope="session", params=["default", "parse"])
def nlp(request):
    pipeline = spacy.load("en_core_web_sm")
    pipeline.add_pipe("verb_predicate", config={"method": "parse"} if request.param == "parse" else {})
    return pipeline


@pytest.fixture(scope="session")
def tabled():
    """The table of made-up texts. Each is its group, its number of words, and its acts as "subject verb object"."""

    def act(start, written):
        subject, verb, *objects = written.split()
        parties = [[Party(name, "group", None) for name in names] for names in ([subject], objects)]
        return Act(start, verb, None, None, None, verb, *parties)

    def table(texts, per="role", by="party", **options):
        with Corpus({}) as corpus:
            for group, words, acts in texts:
                corpus.add(Account(words, None, [act(*numbered) for numbered in enumerate(acts)]), group)
            return corpus.frame(per, by, **options)

    return table
