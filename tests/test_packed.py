import pytest

from spacy_geosocial import GeosocialError, packed
from spacy_geosocial.gazetteer import Gazetteer


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (None, "No such file"),
        (b"", "empty file"),
        (b"id,text\n1,hello\n", "not a file of spacy_geosocial"),
        (packed.pack("lexicon", 1, {}, {}), "it holds a lexicon"),
        (packed.pack("gazetteer", 1, {}, {}) + b"x", "cut short"),
        (packed.pack("gazetteer", 99, {}, {}), "newer format 99: upgrade"),
    ],
)
def test_missing_damaged_and_newer_data_say_how_to_mend_it(tmp_path, content, message):
    path = tmp_path / "some.gaz"
    if content is not None:
        path.write_bytes(content)
    with pytest.raises(GeosocialError, match=message):
        Gazetteer(path)
