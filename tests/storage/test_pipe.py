import gc

import pytest
import spacy

from spacy_verbpred import TableError
from spacy_verbpred.storage.pipe import collector_paused


@pytest.mark.parametrize("content", [b"", b'{"zorblax": "fo', b"\xff\0"])
def test_a_damaged_file_of_a_saved_component_is_named_as_such(content):
    pipe = spacy.blank("en").add_pipe("verb_predicate", config={"method": "parse"})
    with pytest.raises(TableError, match="The saved verb_predicate is damaged"):
        pipe.restore(pipe.to_files() | {"types.json": content})


def test_the_collector_is_left_as_it_was_found():
    with pytest.raises(KeyError), collector_paused():
        with collector_paused():
            pass
        assert not gc.isenabled()
        raise KeyError
    assert gc.isenabled()
