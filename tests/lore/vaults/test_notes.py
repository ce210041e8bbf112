import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lore.vaults.mentions import rewritten
from lore.vaults.notes import read_note
from lore.wiki.content import Content
from lore.wiki.passages import part
from rules.refusal import Refusal

CLEAN = "---\naliases: [The Baron, 'No']\ntags: [npc, '007']\n---\nZoë’s rival.\n\n> [!note] Mind\n> He lies."
BARON = Content("Baron", CLEAN.split("---\n")[2], secret_tags=("npc", "007"), secret_aliases=("The Baron", "No"))


def note(text, path="Baron.md"):
    return read_note(path, text.encode())


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN,
        CLEAN.replace(": [", ":\N{NO-BREAK SPACE}["),
        "\ufeff" + CLEAN.replace("\n", "\r\n") + "\r\n\r\n",
        "\n" + CLEAN.replace("\n", " \n").replace("\n \n", "\n\n"),
        CLEAN.replace("ë", "e\N{COMBINING DIAERESIS}"),
        f"---\nAliases:\n  - The Baron\n  - No\ntags:\n  - '#npc'\n  - 007\n  -\n---\n\n# Baron\n\n{BARON.text}",
        f"---\nalias: The Baron, No\ntag: '#npc #007'\nempty:\n---\n{BARON.text}",
    ],
)
def test_a_note_reads_the_same_however_it_was_saved(saved):
    read = note(saved)
    assert (read.content, read.warnings) == (BARON, ())


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "cp1252"])
def test_another_encoding_is_named_as_the_cause(encoding):
    with pytest.raises(Refusal, match="not UTF-8"):
        read_note("Baron.md", CLEAN.encode(encoding))


def test_other_properties_are_kept_as_a_secret():
    content = note('---\ntype: NPC\nloyalty: traitor 100%%\nhome: [[Dock Nine]]\nodd: "a\\0\\ud800"\n---\nHi.').content
    assert content.kind == "person"
    assert part(content.text).text == "Hi."
    assert part(content.text).secrets == ["\n- **loyalty:** traitor 100% %\n- **home:** [[Dock Nine]]\n- **odd:** a\n"]


@pytest.mark.parametrize(
    "front", ["tags: [a\nrole: spy: yes", "a: &a [spy]\nb: [*a, *a]", "spy: " + "[" * 30 + "]" * 30]
)
def test_front_matter_that_cannot_be_read_is_kept_from_players(front):
    read = note(f"---\n{front}\n---\nHi.")
    assert part(read.content.text).text == "Hi."
    assert front in read.content.text
    assert "cannot be read as YAML" in read.warnings[0]


@pytest.mark.parametrize(
    "front",
    ["private: true", "GM-Only: Yes", "visibility: [DM]", "publish: false", "tags: [dm-only]", "gm: true\nodd: a: b"],
)
def test_a_note_marked_as_private_is_secret_whole(front):
    content = note(f"---\n{front}\n---\nA spy %%twice%% over.\n\n```\ncode").content
    assert part(content.text).text == ""
    assert "A spy twice over." in content.text


@pytest.mark.parametrize(
    "front", ["private: false", "dm: Alice", "visibility: gm, players", "secret: a spy", "hide_toc: true"]
)
def test_other_properties_hide_only_themselves(front):
    assert part(note(f"---\n{front}\n---\nHi.").content.text).text == "Hi."


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("GM notes.md", "# GM notes\nA spy."),
        ("bob_1.md", "# Bob <!-- spy -->"),
        ("Bob.md", "---\ntitle: Bob %%the spy%%\n---\nHi."),
    ],
)
def test_a_title_takes_no_secret_with_it(path, text):
    content = note(text, path).content
    assert "spy" in content.text
    assert "spy" not in content.title + part(content.text).text


def test_names_listed_in_the_text_are_secret_too():
    content = note("#npc #villain/major\nalias:: Red\n\nRoom #3 is #1.\n\n## Aliases\n- The Knife").content
    assert (content.secret_tags, content.secret_aliases) == (("npc", "villain/major"), ("Red", "The Knife"))
    assert part(content.text).text == "Room #3 is #1."


@pytest.mark.parametrize("space", [" ", "\N{NO-BREAK SPACE}"])
def test_tags_that_end_a_line_and_a_paragraph_of_aliases_are_secret(space):
    text = "A baker. #villain #cult/red\nHe is #1 in #ff0000\n\nA spy. #secret #plot\n\n## Aliases\n\nRed, The Knife"
    content = note(text.replace(" ", space)).content
    assert (content.secret_tags, content.secret_aliases) == (("villain", "cult/red"), ("Red", "The Knife"))
    assert part(content.text).text == "A baker.\nHe is #1 in #ff0000".replace(" ", space)


def test_a_note_that_opens_with_a_rule_has_no_front_matter():
    assert note("---\nJust words.\n---\nMore.").content.text == "---\nJust words.\n---\nMore."


def test_what_a_page_cannot_hold_is_reported():
    read = note(f"---\ntags: {list(range(31))}\n---\nOpen %%and shut", "x" * 130 + ".md")
    assert (len(read.content.title), len(read.content.secret_tags), len(read.warnings)) == (120, 30, 3)


def test_links_in_code_are_not_links():
    text = "`[[a]]` ``x ` [[a]]`` \\[[a]]\n> ```js\n> [[a]]\n> ```\n[[a]] [b](a) [[a|x %%y]] z%%"
    assert rewritten(text, lambda mention: "!") == text.replace("[[a]] [b](a)", "! !")


@settings(derandomize=True, max_examples=150, deadline=None)
@given(
    st.lists(st.sampled_from(["%%", "%", "[[a]]", "[[", "]]", "[b](a)", "[a]", "[a]: b", "`", "\n", " "]), max_size=8)
)
def test_rewriting_never_opens_a_secret(pieces):
    text = "".join([*pieces, " SECRET "])
    after = rewritten(text, lambda mention: "[[new]]")
    assert ("SECRET" in part(after).text) == ("SECRET" in part(text).text)
