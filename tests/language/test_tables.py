"""The parser's tables, which are kept in the user's cache."""

import pytest

from polgen import bundled
from polgen.errors import PolgenError, Source
from polgen.language.parse import parser


@pytest.fixture
def parse_afresh(tmp_path, monkeypatch):
    """Parses a sound grammar and a faulty one, as a new process would."""
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))

    def parse():
        parser._lark.cache_clear()
        problems = []
        try:
            parser.parse_file(Source("faulty.plex", "nape a { rule b { part c(d = ) } }"), problems)
        except PolgenError as error:
            problems += error.diagnostics
        items = parser.parse_file(Source.read(bundled.GRAMMARS / "policeman.plex"), [])
        assert items and problems
        return repr(items), [*map(str, problems)]

    return parse


def test_kept_tables_are_used_and_damaged_ones_made_again(parse_afresh, tmp_path):
    made = parse_afresh()
    [file] = (tmp_path / "cache/polgen").iterdir()
    first = file.stat().st_ino
    assert parse_afresh() == made and file.stat().st_ino == first
    file.write_bytes(file.read_bytes().replace(b"NAME", b"EMAN"))
    assert parse_afresh() == made and file.stat().st_ino != first


def test_a_cache_that_cannot_be_written_does_no_harm(parse_afresh, tmp_path):
    (tmp_path / "cache").write_text("a file")
    assert "policeman" in parse_afresh()[0]
