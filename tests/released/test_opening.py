"""What release 0.1.0 made opens whole: its data folder or Postgres database, a backup, archives and character files."""

import html
import json
import re
from collections import Counter
from io import BytesIO
from zipfile import ZipFile

import pytest
from PIL import Image, ImageChops, ImageStat

from tests.play.scenes.mapping import tile_addresses
from tests.released.sites import FILES, KNOWN, Site
from tests.support.servers import submit, wait_until

pytestmark = pytest.mark.lengthy

HIVE = "/c/demo-hive-run/"
HALL_PICTURE, HALL_SIZE = "8myecmm33j5demqh4kq2vqyt.webp", (1536, 896)
UNCOVERED, COVERED = (0, 0, 1276, 896), (1280, 0, 1536, 896)
SEEN_TOKENS = {
    "fswaiuxgdfbv": "288 416",
    "e7p7a7ak5nxe": "160 608",
    "2eyd4k2a5ap5": "224 224",
    "2nqtqxzmcvca": "1120 544",
    "iagwjbfuegum": "992 352",
    "35wjtemcu9a6": "1184 416",
}
HIDDEN_TOKENS = {"np98j2y5vcep": "736 800"}
TOKEN = r'data-token="(\w+)"[^>]*? transform="translate\(([^)]+)\)"'
FIGHT_BUTTON = r'id="fight-{}" name="step" value="(\w+)".*? hx-post="([^"]+)"'
WAITING_MOVE = r'hx-post="([^"]+/prompts/\w+/)"[^>]*>\s*<input type="hidden" name="prompt" value="([^"]+)"'


@pytest.fixture(scope="module")
def upgraded(tmp_path_factory):
    with Site(tmp_path_factory.mktemp("upgraded")) as site:
        site.take_over_the_releases_data()
        site.rows_before = site.tables()
        site.command("migrate")
        yield opened(site)


@pytest.fixture(scope="module")
def restored(tmp_path_factory):
    with Site(tmp_path_factory.mktemp("restored")) as site:
        site.rows_before = rows_in_backup()
        site.command("restore", site.backup_that_posts_here(tmp_path_factory.mktemp("backup") / "site.zip"))
        yield opened(site)


@pytest.fixture(params=["upgraded", "restored"])
def site(request):
    return request.getfixturevalue(request.param)


def opened(site):
    """Some tests play on, and they may run in any order, so all that is compared is read first."""
    site.rows_after = site.tables()
    site.serve()
    for reader in (site.gm, site.player):
        reader.pages = {address: reader.get(address) for address in reader.known["pages"]}
        reader.answers = {address: reader.ask(address) for address in reader.known["api"]}
    return site


def rows_in_backup():
    with ZipFile(FILES / "backup.zip") as backup:
        return {
            label: [
                dict(zip(table["columns"], json.loads(line), strict=True))
                for line in backup.read(f"tables/{label}.jsonl").splitlines()
            ]
            for label, table in json.loads(backup.read("backup.json"))["tables"].items()
        }


def identity(rows):
    """What tells a table, whatever it is called now."""
    return len(rows), frozenset(row["uid"] for row in rows if "uid" in row)


def differences(answer, known, path=""):
    """The API may gain properties, and a `url` holds the server's port."""
    if isinstance(answer, dict) and isinstance(known, dict):
        parts = [(answer.get(name), known[name], f"{path}.{name}") for name in known if name != "url"]
    elif isinstance(answer, list) and isinstance(known, list) and len(answer) == len(known):
        parts = [(answer[place], each, f"{path}.{place}") for place, each in enumerate(known)]
    else:
        return [] if answer == known else [f"{path} was {known!r}, and is {answer!r}"]
    return [difference for part in parts for difference in differences(*part)]


def assert_shows(address, page, known):
    assert page.status_code == known["status"], address
    assert [words for words in known["words"] if words not in html.unescape(page.text)] == [], address


def pictures_on(known):
    """A map comes as tiles now, at other addresses."""
    return [each for each in known["pictures"] if not re.search(r"/scenes/\w+/picture/", each)]


def map_shown(reader, page):
    whole = Image.new("RGB", HALL_SIZE)
    for (level, column, row), address in tile_addresses(page).items():
        if level == 0:
            whole.paste(Image.open(BytesIO(reader.get(address).content)), (column * 256, row * 256))
    return whole


def assert_the_map_has_its_cover_and_tokens(gm, gms_page, player, players_page):
    with ZipFile(FILES / "demo-hive-run.zip") as archive:
        released = Image.open(BytesIO(archive.read(f"uploads/{HALL_PICTURE}"))).convert("RGB")
    to_gm, to_player = map_shown(gm, gms_page), map_shown(player, players_page)
    for shown, box in ((to_gm, COVERED), (to_gm, UNCOVERED), (to_player, UNCOVERED)):
        assert max(ImageStat.Stat(ImageChops.difference(shown, released).crop(box)).rms) < 4
    assert max(high for _, high in released.crop(COVERED).getextrema()) > 100
    assert max(high for _, high in to_player.crop(COVERED).getextrema()) < 40
    assert dict(re.findall(TOKEN, gms_page)).items() >= (SEEN_TOKENS | HIDDEN_TOKENS).items()
    assert dict(re.findall(TOKEN, players_page)) == SEEN_TOKENS


def test_the_scene_has_its_picture_cover_and_tokens(site):
    assert_the_map_has_its_cover_and_tokens(
        site.gm, site.gm.pages[f"{HIVE}table/"].text, site.player, site.player.pages[f"{HIVE}table/"].text
    )


def test_every_table_keeps_its_rows(site):
    # The search index is built again, which the tests of search and of a page's past check.
    stored = {name: rows for name, rows in site.rows_before.items() if not name.startswith("campaigns_search")}
    lost = Counter(map(identity, stored.values())) - Counter(map(identity, site.rows_after.values()))
    assert [name for name, rows in stored.items() if rows and identity(rows) in lost] == []


@pytest.mark.parametrize("role", ["gm", "player"])
def test_pages_show_what_they_did(site, role):
    reader = getattr(site, role)
    for address, known in reader.known["pages"].items():
        assert_shows(address, reader.pages[address], known)
    for picture in {picture for known in reader.known["pages"].values() for picture in pictures_on(known)}:
        assert reader.get(picture).status_code == 200, picture


@pytest.mark.parametrize("role", ["gm", "player"])
def test_the_api_answers_as_it_did(site, role):
    reader = getattr(site, role)
    for address, known in reader.known["api"].items():
        assert differences(reader.answers[address], known, address) == []


def test_secrets_stay_secret(site):
    shown = "".join(page.text for page in site.player.pages.values()) + json.dumps(site.player.answers)
    shown += site.player.read("/c/secrets/search/?q=zq")
    assert [marker for marker in KNOWN["secrets"] if marker in shown] == []
    assert "zqpassagezq" in re.sub("</?mark>", "", site.gm.read("/c/secrets/search/?q=zqpassage"))


def assert_search_finds(gm, player, home):
    def found(reader, query):
        return re.sub("</?mark>", "", reader.read(f"{home}search/?q={query}"))

    for query, words in {"canteen": "Forty trays", "exits": "Piet Lind", "latecomer": "Not yet indexed"}.items():
        assert words in found(player, query)
    assert "sold them out" in found(gm, "foreman")
    assert "sold them out" not in found(player, "foreman")


def assert_a_step_is_undone(gm, home):
    step, address = re.search(FIGHT_BUTTON.format("undo"), gm.read(f"{home}table/")).groups()
    gm.post(address, step=step)
    table = gm.read(f"{home}table/")
    assert re.search(FIGHT_BUTTON.format("redo"), table)[1] == step
    assert re.search(FIGHT_BUTTON.format("undo"), table)[1] != step


def assert_the_waiting_move_is_answered(player, home):
    newest = f"/api/v1/campaigns/{home.split('/')[2]}/log?limit=1"
    [before] = player.ask(newest)["items"]
    address, prompt = re.search(WAITING_MOVE, player.read(f"{home}table/")).groups()
    player.post(address, prompt=prompt)
    [entry] = player.ask(newest)["items"]
    assert (entry["kind"], entry["id"] != before["id"], "Imani Okafor" in entry["text"]) == ("move", True, True)
    assert address not in player.read(f"{home}table/")


def test_search_finds_what_was_indexed_and_what_was_not_yet(site):
    assert_search_finds(site.gm, site.player, HIVE)


def test_a_page_finds_the_sessions_that_were_played_before_it_could(site):
    pages = "/api/v1/campaigns/demo-hive-run/pages"
    [page] = site.player.ask(f"{pages}?name=brandvold")["items"]
    came_up = site.player.ask(f"{pages}/{page['id']}/appearances")["items"]
    assert [(each["session"]["title"], each["ways"]) for each in came_up][-1] == ("The Ore Lift", ["mentioned"])


def test_the_group_plays_on(site):
    assert_a_step_is_undone(site.gm, HIVE)
    assert_the_waiting_move_is_answered(site.player, HIVE)
    site.gm.post(f"{HIVE}wiki/new/", title="Afterwards", kind="place", text="Sequel.", audience="everyone")
    assert "Afterwards" in site.player.read(f"{HIVE}search/?q=sequel")
    assert "Traceback" not in site.server.output


def test_a_freeform_campaign_that_never_edited_its_layout_keeps_its_attacks_and_can_gain_actions(site):
    home = "/c/demo-lighthouse/"
    cast = site.gm.ask("/api/v1/campaigns/demo-lighthouse/characters?limit=100")["items"]
    uids = {each["name"]: each["id"] for each in cast}
    sheet = f"{home}characters/{uids['Corin Ashby']}/"
    address = re.search(r'hx-get="([^"?]+)\?subject=shoot"', site.gm.read(sheet))[1]
    site.gm.post(address, subject="shoot", target=uids["Maren Tull"], overrule="yes")
    [entry] = site.gm.ask("/api/v1/campaigns/demo-lighthouse/log?limit=1")["items"]
    assert entry["rolls"][0]["notation"] == "1d20+3[Agility]+1[Level]"
    assert "Add an action" in site.gm.read(sheet)


def test_the_waiting_post_is_sent_and_the_invitation_still_holds(site):
    [text] = wait_until(lambda: site.channel.texts)
    assert "Hive Run" in text
    assert "Secrets" in site.visitor().get(KNOWN["invitation"]).raise_for_status().text


def test_an_upgrade_keeps_sign_ins_mail_and_jobs(upgraded):
    assert upgraded.visitor(sessionid=KNOWN["player"]["cookie"]).get(HIVE).status_code == 200
    [letter] = wait_until(lambda: upgraded.mailbox.to("demo-ada@example.org"))
    assert letter["Subject"] == "The waiting letter"
    for job in KNOWN["jobs"].values():
        wait_until(lambda job=job: upgraded.gm.get(f"{job}download/").is_success)
        with ZipFile(BytesIO(upgraded.gm.get(f"{job}download/").content)) as archive:
            assert "campaign.json" in archive.namelist()


def imported(site, slug):
    """Returns the new campaign's slug, once the player has joined it and has been handed their seat."""
    said = site.command("importcampaign", FILES / f"{slug}.zip", "--gm", KNOWN["gm"]["username"])
    copy = re.search(r" at /c/([\w-]+)/", said)[1]

    def members():
        return {each["id"] for each in site.gm.ask(f"/api/v1/campaigns/{copy}")["members"]}

    before = members()
    site.gm.post(f"/c/{copy}/members/invitations/new/", role="player", days=1)
    submit(site.player.browser, re.search(r"/join/[\w-]+/", site.gm.read(f"/c/{copy}/members/"))[0])
    [newcomer] = members() - before
    site.gm.post(f"/c/{copy}/members/{KNOWN['player']['seats'][slug]}/hand-back/", to=newcomer)
    return copy


@pytest.mark.parametrize("slug", ["demo-hive-run", "demo-cold-storage"])
def test_an_archive_imports(restored, slug):
    copy = imported(restored, slug)
    for reader in (restored.gm, restored.player):
        pages, answers = (
            {old.replace(slug, copy): each for old, each in reader.known[kind].items() if f"/{slug}/" in old}
            for kind in ("pages", "api")
        )
        for address, known in pages.items():
            # A character who waits to be accepted is no part of an archive.
            if "/arrivals/" not in address:
                words = [each for each in known["words"] if each != "Newcomer"]
                assert_shows(address, reader.get(address), known | {"words": words})
                assert all(reader.get(each.replace(slug, copy)).is_success for each in pictures_on(known)), address
        for address, known in answers.items():
            answer = reader.ask(address)
            if "/log" in address:  # Joining has added to it.
                answer["items"] = answer["items"][-len(known["items"]) :]
            assert differences(answer, known, address) == []
    if slug in HIVE:
        gm, player, table = restored.gm, restored.player, f"/c/{copy}/table/"
        assert_the_map_has_its_cover_and_tokens(gm, gm.get(table).text, player, player.get(table).text)
        assert_search_finds(restored.gm, restored.player, f"/c/{copy}/")
        assert_a_step_is_undone(restored.gm, f"/c/{copy}/")
        assert_the_waiting_move_is_answered(restored.player, f"/c/{copy}/")


@pytest.mark.parametrize("path", sorted(FILES.glob("*.tablekeep.json")), ids=lambda path: path.name.split(".")[0])
def test_a_character_file_imports(restored, path):
    gm, slug, file = restored.gm, path.name.split(".")[0], json.loads(path.read_bytes())
    sheet = gm.post(f"/c/{slug}/characters/arrivals/", files={"file": path.read_bytes()}).headers["HX-Redirect"]
    character = gm.ask(f"/api/v1/campaigns/{slug}/characters/{sheet.split('/')[-2]}")
    answers = gm.known["api"].values()
    [original] = [each for each in answers if each.get("name") == file["name"] and f"/{slug}/" in each["url"]]
    carried = {name: original[name] for name in ("name", "notes", "sheet", "dice_values", "tracks")}
    assert character["id"] != original["id"]
    assert differences(character, carried) == []
    portrait = re.search(rf'src="({sheet}portrait/[^"]+)"', gm.read(sheet))[1]
    assert gm.get(portrait).headers["Content-Type"] == "image/webp"
