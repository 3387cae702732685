import pytest
from PIL import Image, ImageDraw

from polgen.views import lettering
from polgen.views.lettering import Lettering


def written(text):
    picture = Image.new("L", (200, 30))
    Lettering(14).write(ImageDraw.Draw(picture), 0, 15, text, "white")
    return picture.tobytes()


@pytest.fixture
def no_system_fonts(monkeypatch):
    monkeypatch.setattr(lettering, "_FONT_FILES", ())
    monkeypatch.setenv("PATH", "")
    lettering._font_for.cache_clear()
    yield
    lettering._font_for.cache_clear()


def test_labels_in_other_scripts_look_different():
    labels = ["停", "走", "стоп", "иди", "é", "e", "कु", "को", "\U0010fff0", "\U0010fff1", ""]
    assert len(set(map(written, labels))) == len(labels)


def test_a_character_with_no_font_is_written_as_its_code(no_system_fonts):
    assert written("停") == written("\\u505c")


def test_long_text_is_cut_to_fit():
    small = Lettering(11)
    assert small.fitted("stop", 100) == "stop"
    cut = small.fitted("stop " * 5000, 100)
    assert cut.startswith("stop stop") and cut.endswith("...") and 80 < small.width(cut) <= 101
