"""Plants a marker in every kind of secret, then requests every route and reads the stream."""

import re

from campaigns.log.journal import writing
from foundation.jobs.actions import start
from lore.search.indexing import catch_up
from lore.search.sources import Group
from tablekeep.personal.download import DownloadData
from tests.access.catalogue import PATTERNS
from tests.access.planting import PREFIX, Planted
from tests.access.walking import Walker
from tests.play.moves.ward import Ward
from tests.support.cast import fresh
from tests.support.jobs import run_jobs

# Between them, these show every marker to someone.
PRIVATE = {"wiki_page", "wiki_picture", "notes", "table", "calendar"}
READING = PRIVATE | {
    *("wiki_revision", "wiki_deleted", "sheet_live", "character_history", "characters_deleted", "portrait"),
    *("prop_live", "fights", "scene", "scene_tile", "preparation_of", "saved_rolls", "invitations"),
    *("campaign_rules", "bestiary_entry", "bestiary_art", "bestiary_import", "fight"),
}
SHARED_WITH_ODILE = {
    "clue for another",
    "page for another",
    "passage for another",
    "picture for another",
    "whisper to the gm",
    "whisper from the gm",
    "notes of another player",
    "gear of another player",
}


def searches(walker):
    for group in Group:
        yield from (walker.ask(name, q=PREFIX, **{"in": group.slug}) for name in ("search", "search_suggestions"))
    for query in ("wet", "okafor", "honest", "ashfall", "session"):  # An excerpt could run on into a secret.
        yield walker.ask("search", q=query)
    for query in ("", PREFIX, *(f"{verb} {PREFIX}" for verb in ("roll", "show", "start"))):
        yield walker.ask("search_suggestions", q=query)
    for typed in (PREFIX, f"character:{PREFIX}", f"table:{PREFIX}", "Dock Nine#"):
        yield walker.ask("wiki_suggestions", typed=typed)
    yield walker.ask("wiki", name=PREFIX)
    yield walker.ask("random_tables", q=PREFIX)


def found_in(received, markers):
    """What each marker that was sent stands for, and where. An address may be echoed to whoever asked for it."""
    return {
        kind: page.address
        for page in received
        for text in [re.sub("</?mark>", "", str(page)).lower()]  # A search marks the part that it found.
        for marker, kind in markers.items()
        if marker in text and marker not in page.address
    }


def reading(walker):
    return [*walker.walk(routes=READING), *searches(walker), walker.stream()]


def test_a_player_is_sent_no_secret_by_any_route(gm, player, other_player):
    planted = Planted(gm, player, other_player)
    catch_up(fresh(gm.campaign))
    for member in (player, other_player):
        start(DownloadData, member.user)
    run_jobs()
    markers = planted.for_gms | planted.for_odile | {planted.webhook: "webhook"}

    def own_and_secret(addresses):
        return {*addresses[:1], *[each for each in addresses if any(uid in each for uid in planted.ids)][-1:]}

    pavel = Walker(player)
    received = [*pavel.following(pavel.walk()), *searches(pavel), pavel.stream()]
    for method in ("POST", "PATCH", "DELETE"):
        received += pavel.walk(method=method, pick=own_and_secret)
    assert found_in(received, markers | planted.ids) == {}
    assert {"sheet", "wiki_page", "job_download", "calendar_feed", "api_get_page", "scene_tile"} <= {
        page.route for page in received if page.status == 200
    }

    # The same walk finds each marker for its rightful reader, and a GM no more than that, even from another's seat.
    assert set(found_in(reading(Walker(gm)), markers)) == set(planted.for_gms.values())
    odile, watched = Walker(other_player), Walker(other_player, viewer=gm)
    assert set(found_in(odile.walk(routes=PRIVATE), planted.for_odile)) == set(planted.for_odile.values())
    received = [*watched.walk(routes=PRIVATE | {"wiki_revision", "log_entry"}), *searches(watched), watched.stream()]
    assert set(found_in(received, markers)) == SHARED_WITH_ODILE


def test_a_player_is_sent_nothing_that_a_game_keeps_beside_the_sheet(db):
    ward = Ward()
    ward.medicate()
    with writing(ward.gm.member) as journal, journal.editing(fresh(ward.tess)) as document:
        document.secrets.bonus = 987
    start(DownloadData, ward.player.member.user)
    run_jobs()
    about_tess = {name for name, pattern in PATTERNS.items() if re.search("characters|table/|log|jobs|moves", pattern)}

    def telling(walker, routes):
        received = [*walker.walk(routes=routes), walker.stream()]
        return {page.route for page in received if re.search(r"(?<![\w.:-])987\b|from medication|dose_ends", page.text)}

    assert telling(Walker(ward.player.member), about_tess) == set()
    assert telling(Walker(ward.gm.member), {"sheet", "character_history"}) >= {"sheet", "character_history"}
