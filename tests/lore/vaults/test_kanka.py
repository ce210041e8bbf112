import pytest

from lore.vaults.notes import read_note
from lore.wiki.passages import part
from tests.lore.vaults.zipping import bring_in

ZOE = """
![avatar](https://kanka.example/a.png)

# Zoë

- **Source:** <https://kanka.example/w/3/entities/41>
- **Type:** Smuggler
- **Parent:** [HUSH](characters/hush_9)
- **Tags:** [HUSH Guard](tags/hush-guard_7)
- **Visibility:** Public
## Profile

* **Locations:** HUSH

---
## Description
Of [Dock 9](locations/dock-9_5) and [HUSH lair](locations/hush-lair_6).

Youth
-----

Spent at sea.

---

## Properties

* **Loyalty**: HUSH

## Relations

* **HUSH**: [Dock 9](locations/dock-9_5)

## Profile

- **Age:** 42
- **Families:** HUSH
## Aliases

- HUSH, the Knife
- HUSH Red

## A post about HUSH
HUSH

---
## Description
HUSH
## Profile
- **Age:** HUSH
"""
LAIR = "# HUSH lair\n\n- **Visibility:** Private\n\n---\n## Description\nHUSH\n\n---\n"


def test_only_what_kanka_shows_to_every_reader_of_an_entry_stays_open(gm):
    files = {"characters/zoe_41.md": ZOE, "locations/dock-9_5.md": "\n# Dock 9\n", "locations/hush-lair_6.md": LAIR}
    pages = bring_in(gm, files)
    zoe = pages["Zoë"]
    assert " ".join(zoe.text.split()) == (
        "![avatar](https://kanka.example/a.png) - **Type:** Smuggler --- ## Description Of [[Dock 9]] and. "
        "Youth ----- Spent at sea. ## Profile - **Age:** 42"
    )
    assert zoe.parted.whole.count("HUSH") == ZOE.count("HUSH")
    assert (zoe.kind, zoe.tags, zoe.aliases, pages["Dock 9"].kind) == ("person", [], [], "place")
    assert (zoe.secret_tags, zoe.secret_aliases) == (["HUSH Guard"], ["HUSH, the Knife", "HUSH Red"])
    assert pages["HUSH lair"].text == ""


@pytest.mark.parametrize(
    ("path", "head"),
    [
        ("notes/zoe.md", "# Zoë\n\n**Visibility:** Public\n\n---\n## Entry"),
        ("notes/zoe_4.md", "# Zoë\n\n---\n## Beschreibung"),
        ("notes/piotr_4.md", "# Пётр\n\n- **Quelle:** <https://kanka.example/w/3/entities/4>\n## Description"),
    ],
)
def test_older_and_translated_exports_are_known_too(path, head):
    text = part(read_note(path, f"{head}\nSEEN\n\n---\n\n## Plans\nHUSH".encode()).content.text).text
    assert text.endswith("SEEN")


def test_a_note_that_only_has_a_number_in_its_name_is_not_kankas():
    assert read_note("session_1.md", b"# Session 1\n## Loot\nGold.").content.text == "## Loot\nGold."
