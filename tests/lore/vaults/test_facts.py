"""Pictures, statuses, relations and maps in front matter."""

import json
from io import StringIO

import pytest
import yaml
from django.core.management import call_command

from campaigns.core.members import Role
from lore.people.actions import editing as looks
from lore.relations.models import Fact
from lore.vaults.planning import Planner
from lore.vaults.vault import opened
from tests.lore.relations.harbour import Harbour, known, relate
from tests.lore.vaults.zipping import a_zip, bring_in, preview, take_out, warnings_of
from tests.lore.wiki.pages import a_picture_file, make_page
from tests.support.cast import client_of, make_campaign, make_member
from tests.support.table import Seated

PNG = a_picture_file().read()
OTHERS = {
    "Places/Port.md": "---\naliases: [The Harbour]\n---\n",
    "Places/Dock, Old.md": "",
    "Factions/Guild.md": "",
    "People/Vex.md": "",
    "art/face.png": PNG,
}
ODD_WORDS = ("Owes 50 Cr", "title", "father", "keeps a secret from", "location", "no", "access", "姉")


@pytest.fixture
def harbour(gm):
    it = Harbour(gm)
    for source, how, target, secret in [
        (it.port, "in", it.reach, ""),
        (it.mara, "in", it.port, ""),
        (it.mara, "in", it.lair, "on"),
        (it.vex, "in", it.lair, ""),
        (it.mara, "belongs", it.guild, "on"),
        (it.mara, "owes", it.vex, ""),
        (it.mara, "owes", it.guild, "on"),
        (it.mara, "poisoned", it.vex, "on"),
    ]:
        relate(gm, source, how, target, secret=secret)
    looks.change(gm, it.mara.uid, {"status": "alive", "secret_status": "dead"}, a_picture_file())
    looks.change(gm, it.vex.uid, {}, a_picture_file(), secret=True)
    streets, sewers = it.add_map(it.port), it.add_map(it.port, "Sewers", secret=True)
    it.pin(streets, it.dock, (12.5, 100))
    it.pin(streets, it.vex, secret=True)
    it.pin(sewers, it.mara, (0, 3.25))
    return it


def front_of(files, path):
    return yaml.safe_load(files[path].split(b"---\n")[1])


def test_a_players_export_has_only_what_they_see(player, harbour):
    files, streets = take_out(player), Fact.objects.get(kind="map", secret=False)
    harbour.mara.refresh_from_db()
    assert front_of(files, "People/Mara.md") == {
        "title": "Mara",
        "kind": "person",
        "image": f"[[{harbour.mara.picture}.webp]]",
        "status": "alive",
        "location": "[[Port]]",
        "owes": "[[Vex]]",
        "open_properties": ["image", "status", "location", "owes"],
    }
    assert front_of(files, "People/Vex.md") == {"title": "Vex", "kind": "person"}
    port = front_of(files, "Places/Port.md")
    assert (port["map"], port["pins"]) == (f"[[{streets.picture}.webp]]", ["[[Dock]] at 12.5, 100"])
    assert sum(name.startswith("Pictures/") for name in files) == 2


def test_a_gms_export_imports_as_it_was(gm, harbour):
    for words in ODD_WORDS:
        relate(gm, harbour.vex, words, harbour.lair)
    relate(gm, harbour.vex, "meets", make_page(gm, "mara", kind="person"))
    elsewhere = make_member(make_campaign(), "Greta", Role.GM)
    copies = bring_in(elsewhere, take_out(gm), facts="open")

    def pins(member):
        maps = {each.uid: (each.words, each.secret) for each in Fact.objects.visible_to(member).filter(kind="map")}
        return {(maps[it.on_map], str(it), it.x, it.y) for it in Fact.objects.visible_to(member).filter(kind="pin")}

    assert (known(elsewhere), pins(elsewhere)) == (known(gm), pins(gm))
    mara, vex = copies["Mara"], copies["Vex"]
    assert (mara.status, mara.secret_status, mara.secret_picture, vex.picture) == ("alive", "dead", "", "")
    for uid in (mara.picture, vex.secret_picture, Fact.objects.filter(kind="map").latest("pk").picture):
        assert Seated(elsewhere).get("wiki_picture", uid).status_code == 200
    assert [page.title for page in copies.values() if page.passages] == []


@pytest.fixture
def read(tmp_path):
    """A note's plan. Its `said` has what it states, with a ! after each thing that is open."""

    def reading(note, path="People/Mara.md", **choices):
        (tmp_path / "notes.zip").write_bytes(a_zip(OTHERS | {path: note}).read())
        with opened(tmp_path / "notes.zip") as vault:
            plan = Planner(vault, {}, uid_for=lambda path: path.rpartition("/")[2][:-3], **choices).plan()
        stated = plan.extras[path].get("relations", ())
        plan.said = [f"{it.source} {it.kind.phrase(it.words)} {it.target}{'' if it.secret else '!'}" for it in stated]
        plan.text, plan.warned, plan.extra = plan.pages[path].text, list(plan.warnings[path]), plan.extras[path]
        return plan

    return reading


@pytest.mark.parametrize(
    ("front", "said"),
    [
        ('location: "[[Port]]"', ["is in Port"]),
        ("Location: [[port|the port]]", ["is in Port"]),
        ("located-in:\n  - [[Places/Port#Quay]]", ["is in Port"]),
        ("location:: [[Port]]", ["is in Port"]),
        ("WHERE: the harbour", ["is in Port"]),
        ('location: "[x](../Places/Dock,%20Old.md)"', ["is in Dock, Old"]),
        ("location: [[Dock, Old]]", ["is in Dock, Old"]),
        ("locations: [[Port]], [[Dock, Old]]  # lately", ["is in Port", "is in Dock, Old"]),
        ("parent: [[Port]]", ["is in Port"]),
        ("parent: [[Guild]]", ["belongs to Guild"]),
        ("parent: [[Vex]]", ["child of Vex"]),
        ("faction: [Guild]", ["belongs to Guild"]),
        ("memberOf: Guild; Vex", ["belongs to Guild", "belongs to Vex"]),
        ('sister_of: ["[[Vex]]"]', ["sister of Vex"]),
        ("Father: Vex", ["child of Vex"]),
        (
            "relations:\n- owes [[Vex]]\n- [[Guild]] (rival)\n- [[Port]]",
            ["owes Vex", "rival of Guild", "related to Port"],
        ),
        ("relationships:\n  hunts: [[Vex]]", ["hunts Vex"]),
        ('relations:\n- target: "[[Vex]]"\n  type: ally', ["ally of Vex"]),
    ],
)
def test_the_ways_that_people_write_it_are_understood_and_start_secret(read, front, said):
    plan = read(f"---\n{front}\n---\nHi.")
    assert (plan.said, plan.text, plan.warned) == ([f"Mara {each}" for each in said], "Hi.", [])


@pytest.mark.parametrize("front", ["image: ![[face.png]]", "Portrait: art/face.png", 'cover: "![](../art/face.png)"'])
def test_a_picture_is_found_however_it_is_named(read, front):
    plan = read(f"---\n{front}\nStatus: Deceased\n---\n")
    assert (plan.extra["looks"].pictures, plan.extra["looks"].statuses) == ({True: "face."}, {True: "dead"})


@pytest.mark.parametrize(
    ("front", "why", "kept"),
    [
        ("location: [[Port]], [[Atlantis]]", "no page has that name", "[[Atlantis]]"),
        ("faction: Guild, the Choir", "no page has that name", "Guild, the Choir"),
        ("location: under [[Port]], mostly", "more than the name", "under [[Port]], mostly"),
        ("location: [[Mara]]", "its own page", "[[Mara]]"),
        ("relations: 'owes %%gold%% [[Vex]]'", "plain words", "gold"),
        ("image: https://example.org/a.png", "cannot be taken", "example.org"),
        ("pins: ['[[Port]] at 5, 5']", "its map is not there", "at 5, 5"),
        ("map: face.png\npins: ['[[Port]] at 500, 5']", "per cent", "at 500, 5"),
    ],
)
def test_what_cannot_be_placed_is_warned_of_and_stays_in_the_secret_passage(read, front, why, kept):
    plan = read(f"---\n{front}\n---\n")
    assert why in plan.warned[0]
    assert plan.text.startswith("%%")
    assert kept in plan.text


def test_sharing_facts_with_their_pages_leaves_secret_what_is_marked_so(read):
    front = "location: Port\ngm_faction: Guild\nrelations: ['[[Vex]] (secret lover)']\nstatus: draft"
    text = "owes:: [[Vex]]\nShe is [rival of:: [[Guild]]].\n%%\nhunts:: [[Vex]]\n%%\n```\nloves:: [[Vex]]\n```"
    plan = read(f"---\n{front}\n---\n{text}", open_unstated=True)
    assert sorted(each.removeprefix("Mara ") for each in plan.said) == [
        *("belongs to Guild", "hunts Vex", "is in Port!", "owes Vex!", "rival of Guild!", "secret lover Vex")
    ]
    assert plan.text == f"{text}\n\n%%\n- **status:** draft\n%%"
    assert read("---\nprivate: true\nlocation: Port\n---\nHi", open_unstated=True).said == ["Mara is in Port"]


def test_kankas_lists_give_facts_and_those_that_it_may_keep_private_stay_secret(read):
    entry = (
        "# Zoë\n\n- **Visibility:** Public\n## Profile\n\n* **Locations:** Port\n\n"
        "## Relations\n\n* **Brother**: [Vex](People/Vex)\n\n"
        "## Profile\n\n- **Organisations:** [Guild](Factions/Guild)\n- This character is dead.\n"
    )
    plan = read(entry, "characters/zoe_41.md", open_unstated=True)
    assert plan.said == ["zoe_41 is in Port!", "zoe_41 sibling of Vex", "zoe_41 belongs to Guild"]
    assert plan.extra["looks"].statuses == {True: "dead"}


def test_a_loop_is_not_imported_and_a_page_already_there_can_be_named(gm):
    make_page(gm, "Reach", kind="place")
    files = {
        "Places/A.md": "---\nparent: B\ncontains: Reach\n---\n",
        "Places/B.md": "---\nlocation: [A, Reach]\nresidents: C\n---\n",
        "C.md": "---\nlocation: B\n---\n",
    }
    previewed = preview(gm, files)
    assert "inside itself" in warnings_of(previewed)["Places/B.md"][0]
    assert "Share them with their pages" in client_of(gm).get(previewed.get_absolute_url()).text
    bring_in(gm, files)
    assert known(gm) == ["A is in B (secret)", "B is in Reach (secret)", "C is in B (secret)"]


def test_readnotes_has_open_facts_with_the_open_text_and_secret_ones_with_the_passages(tmp_path):
    front = "status: alive\nsecret_status: dead\nlocation: Port\nfaction: Guild\nopen_properties: [status, location]"
    note = f"---\n{front}\n---\nHi"
    (tmp_path / "notes.zip").write_bytes(a_zip(OTHERS | {"People/A.md": note}).read())
    call_command("readnotes", tmp_path / "notes.zip", "--json", stdout=(printed := StringIO()))
    [page] = [each for each in json.loads(printed.getvalue())["pages"] if each["title"] == "A"]
    assert page["open"] == {"text": "Hi\n\nStatus: Alive", "aliases": [], "tags": []}
    assert page["secret"]["passages"] == ["secret_status: dead", "faction: Guild"]


def test_front_matter_copied_from_a_terminal_keeps_its_facts(gm):
    note = "\x1b[36m---\x1b[0m\n\x1b[1;33mowes\x1b[0m: '[[Vex]]'\n\x1b[36m---\x1b[0m\nA pilot."
    bring_in(gm, {"People/Mara.md": note, **OTHERS})
    assert known(gm) == ["Mara owes Vex (secret)"]


def test_pins_find_their_map_when_it_has_a_secret_copy(gm):
    front = "map: face.png\nsecret_map: face.png\npins: ['[[Vex]] at 1, 2 on face.png']\n"
    front += "secret_pins: ['[[Guild]] at 3, 4 on face.png']\nopen_properties: [map, pins]"
    bring_in(gm, {"Places/Reach.md": f"---\n{front}\n---\n", **OTHERS})
    secrecy = dict(Fact.objects.filter(kind="map").values_list("uid", "secret"))
    assert {pin.target.title: secrecy[pin.on_map] for pin in Fact.objects.filter(kind="pin")} == {
        "Vex": False,
        "Guild": True,
    }
