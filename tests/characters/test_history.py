import pytest

from campaigns.log import undoing
from campaigns.log.events import Notice
from campaigns.log.journal import writing
from campaigns.models import Event
from characters.core.models import CharacterKind
from characters.history.queries import EVENTS_A_PAGE, history_page
from rules.clock import DAY, HOUR
from rules.games.bughunters.sheet import Area, Trooper
from rules.sheets import Item
from tests.characters.editing import OpenSheet, address, edit, post, read
from tests.support.cast import client_of, fresh, make_character, queries_for


@pytest.fixture
def okafor(player):
    return make_character(player, sheet=Trooper(money=500, gear=[Item(id=n, name=n.title()) for n in ("rope", "map")]))


def lines(member, character):
    return history_page(fresh(character), member).lines


def revert(member, character, line, **more):
    return post(member, "character_revert", character, path=line.path, events=" ".join(line.events), **more)


def test_history_says_who_changed_what_in_readable_values(gm, player, okafor):
    edit(player, okafor, "sheet.money", "1200")
    edit(gm, okafor, "sheet.gear.rope.equipped", "on")
    post(player, "sheet_remove", okafor, "sheet.gear", "map")
    assert [(line.author, line.label, line.before, line.after) for line in lines(player, okafor)] == [
        ("Pavel", "Gear", "Map", ""),
        ("Greta", "Gear › Rope › Equipped", "No", "Yes"),
        ("Pavel", "Money", "500 BUCs", "1,200 BUCs"),
    ]
    assert "Removed Map" in read(player, "character_history", okafor)


def test_a_counter_reverts_by_its_difference_and_only_once(gm, player, okafor):
    edit(player, okafor, "sheet.money", "400")
    edit(gm, okafor, "sheet.money", "1400")
    spending = lines(player, okafor)[1]
    revert(player, okafor, spending)
    assert "already been taken back" in revert(gm, okafor, spending).text
    assert fresh(okafor).sheet.money == 1500
    assert [line.taken_back for line in lines(player, okafor)] == [False, False, True]


def test_undo_and_history_between_them_take_a_change_back_once_and_restore_it_once(gm, player, okafor):
    with writing(gm) as journal, journal.editing(okafor) as document:
        journal.record(Notice(text="A purchase"))
        document.sheet.money -= 100
    (spending,) = lines(player, okafor)

    def money_after(back):
        with writing(gm) as journal:
            undoing.retrace(journal, Event.objects.get(kind="notice"), back=back)
        return fresh(okafor).sheet.money

    revert(player, okafor, spending)
    assert "not in this character" in revert(player, okafor, lines(player, okafor)[0]).text
    assert money_after(back=True) == 500
    assert "Restore" in read(player, "character_history", okafor)
    revert(player, okafor, spending, restore="")
    assert "already been restored" in revert(player, okafor, spending, restore="").text
    assert [money_after(back) for back in (False, True, False)] == [400, 500, 400]


def test_a_moment_of_game_time_reads_as_a_day_and_a_time(player):
    linguist = make_character(player, sheet=Trooper(areas=[Area(id="latin", name="Latin")]))
    with writing(player) as journal, journal.editing(linguist) as document:
        document.sheet.areas[0].fades = 30 * DAY + 4 * HOUR
    assert lines(player, linguist)[0].after == "Day 31, 04:00"


def test_reverting_never_wipes_a_later_edit(gm, player, okafor):
    edit(player, okafor, "name", "Oka")
    edit(gm, okafor, "name", "Okonkwo")
    assert "Name has been changed since" in revert(player, okafor, lines(player, okafor)[1]).text
    assert fresh(okafor).name == "Okonkwo"


def test_a_removed_entry_comes_back_in_its_place(player, okafor):
    post(player, "sheet_remove", okafor, "sheet.gear", "rope")
    revert(player, okafor, lines(player, okafor)[0])
    assert fresh(okafor).sheet.gear == okafor.sheet.gear


def test_one_change_of_an_action_is_reverted_without_the_rest(player, okafor):
    with writing(player) as journal, journal.editing(okafor) as document:
        document.sheet.money, document.sheet.ap = 0, 7
    revert(player, okafor, next(line for line in lines(player, okafor) if line.label == "AP"))
    assert (fresh(okafor).sheet.money, fresh(okafor).sheet.ap) == (0, 0)


def test_a_sittings_typing_is_one_line_and_one_revert(gm, player, okafor):
    edit(gm, okafor, "notes", "Orders:")
    page = OpenSheet(player, okafor)
    for text in ("Orders: hold", "Orders: hold the", "Orders: hold the lift"):
        page.save("notes", text)
    typing, _ = lines(player, okafor)
    revert(player, okafor, typing)
    assert fresh(okafor).notes == "Orders:"


def test_pages_neither_count_nor_show_the_gms_notes(gm, player, okafor):
    for number in range(EVENTS_A_PAGE + 2):
        with writing(gm) as journal, journal.editing(okafor) as document:
            document.sheet.ap = number + 1
        with writing(gm) as journal, journal.editing(okafor) as document:
            document.gm_notes = f"Secret {number}"
    first = history_page(okafor, player)
    second = history_page(okafor, player, first.older)
    assert [line.after for line in first.lines + second.lines] == [str(n) for n in range(EVENTS_A_PAGE + 2, 0, -1)]
    assert (len(first.lines), second.older) == (EVENTS_A_PAGE, "")
    secret = Event.objects.latest("sequence").uid
    assert client_of(player).get(address("character_history_before", okafor, secret)).status_code == 404


def test_a_player_cannot_revert_the_gms_notes_or_a_death(gm, player, okafor):
    edit(gm, okafor, "gm_notes", "A traitor")
    post(gm, "character_status", okafor, status="dead")
    death, notes = lines(gm, okafor)
    missing = post(player, "character_revert", okafor, path="no\x00thing", events="no\x00ne")
    assert revert(player, okafor, notes).text == missing.text
    assert revert(player, okafor, death).status_code == 403
    assert (fresh(okafor).gm_notes, fresh(okafor).status) == ("A traitor", "dead")
    revert(gm, okafor, death)
    assert Event.objects.filter(kind="notice").latest("sequence").body.text == "Okafor lives after all."


def test_what_was_written_on_an_npc_stays_with_the_gm_when_it_is_given_away(campaign, gm, player):
    npc = make_character(None, campaign=campaign, kind=CharacterKind.NPC, notes="Works for the hive")
    edit(gm, npc, "notes", "A loyal medic")
    post(gm, "character_give", npc, to=player.uid)
    edit(player, npc, "sheet.ap", "9")
    assert [line.label for line in lines(player, npc)] == ["AP"]
    assert "Works for the hive" in read(gm, "character_history", npc)


def test_a_history_takes_as_many_queries_full_as_empty(player, okafor):
    empty = queries_for(player, address("character_history", okafor))
    for money in range(EVENTS_A_PAGE + 2):
        with writing(player) as journal, journal.editing(fresh(okafor)) as document:
            document.sheet.money = money
    assert queries_for(player, address("character_history", okafor)) == empty
