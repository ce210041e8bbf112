"""None of these may use the database, since the command needs no site."""

import json
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from tests.lore.vaults.zipping import a_zip


@pytest.fixture
def readnotes(tmp_path):
    def run(files, *options):
        (tmp_path / "notes.zip").write_bytes(a_zip(files).read())
        call_command("readnotes", tmp_path / "notes.zip", *options, stdout=(printed := StringIO()))
        return json.loads(printed.getvalue()) if options else printed.getvalue()

    return run


def test_it_parts_what_a_player_would_get_from_what_stays_secret(readnotes):
    note = (
        "---\naliases: [Killer]\ntags: [villain]\n---\nA baker. <!-- 50%% sure --> [[Traitor|He]] [[table:Plot|rolls]]."
    )
    assert readnotes({"Bo.md": note}, "--json") == {
        "pages": [
            {
                "title": "Bo",
                "open": {"text": "A baker. He rolls.", "aliases": [], "tags": []},
                "secret": {"passages": ["50% % sure"], "aliases": ["Killer"], "tags": ["villain"]},
            }
        ],
        "warnings": ["Bo.md: The link to “Traitor” leads to nothing yet.", "Bo.md: Taken as secret: a comment."],
    }


def test_plain_text_cannot_drive_the_terminal(readnotes):
    printed = readnotes({"Bo.md": "---\ntags: a\n---\nHi\x1b[2J %%spy%%"})
    assert printed == "Bo\n  Open:\n    Hi [2J\n  Secret tags: a\n  Secret:\n    spy\n"


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("> ```dataviewjs\n> dv.list()\n> ```", "Dataview"),
        ("Aged `= this.age`", "Dataview"),
        ("<% tp.file.title %>", "Templater"),
        ("~~~mermaid\ngraph\n~~~", "Mermaid"),
        ("```leaflet\nid: a\n```", "Leaflet"),
        ("```statblock\nname: a\n```", "statblocks"),
        ("```base\nviews: []\n```", "Bases"),
        ("So $x^2$.", "maths"),
        ("`dice: [[Loot^table]]`", "Dice Roller"),
    ],
)
def test_what_cannot_be_run_is_named(readnotes, text, named):
    assert named in readnotes({"A.md": text}, "--json")["warnings"][0]


def test_what_the_wiki_draws_gets_no_warning(readnotes):
    text = "- [x] $5 or $6 <b>a</b><br> `dice: 2d6` [[/r 1d4]]{b} ![[B#^c]] `<% tp.a %>`\n\n```python\nx = 1\n```"
    assert readnotes({"A.md": text, "B.md": "One ^c"}, "--json")["warnings"] == []


def test_a_canvas_and_a_bad_picture_are_warnings(readnotes):
    warnings = readnotes({"A.md": "![[b.png]]", "b.png": "?", "c.canvas": "{}"}, "--json")["warnings"]
    assert [warning.partition(".")[0] for warning in warnings] == ["A", "b", "c"]


def test_a_file_that_cannot_be_read_is_refused_by_its_cause(readnotes, tmp_path):
    with pytest.raises(CommandError, match="no Markdown notes"):
        readnotes({"a.txt": ""})
    with pytest.raises(CommandError, match="No such file"):
        call_command("readnotes", tmp_path / "missing.zip")
