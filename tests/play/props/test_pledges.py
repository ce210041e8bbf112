from tests.play.props.acting import act, fresh
from tests.support.cast import make_character
from tests.support.systems import make_prop, switch_game
from tests.support.table import Seated, last_entry, words


def test_pledges_are_undone_newest_first_so_that_spent_points_never_come_back(campaign, gm, player, other_player):
    book = switch_game(campaign, "underground").rulebook
    kind, sheet = book.game.prop_kind("locale"), book.game.blank(book).model_copy(update={"rewards": 12})
    locale, results = make_prop(campaign, kind.blank(book), "locale"), []
    veterans = [make_character(member, sheet=sheet) for member in (player, other_player)]
    for veteran in veterans:
        act(Seated(veteran.owner), locale, veteran, "pledge", parameter="safety")
        results.append(last_entry(campaign).uid)

    def state():
        return [each.sheet.rewards for each in campaign.character_set.all()], fresh(locale).sheet.levels[1]

    assert "has been changed since" in words(Seated(gm).post("undo_result", results[0]))
    assert state() == ([0, 4], 11)
    for result in reversed(results):
        Seated(gm).post("undo_result", result)
    assert state() == ([12, 12], 10)


def test_a_change_by_the_gm_is_told_to_the_table_and_undone_from_the_log(campaign, gm, player):
    book = switch_game(campaign, "underground").rulebook
    locale = make_prop(campaign, book.game.prop_kind("locale").blank(book), "locale", "Watts")
    Seated(gm).post("prop_tool", locale.uid, "move", parameter="wealth", direction="lower", manner="plain")
    assert "Watts changes: Wealth falls to 9; Safety falls to 9; Government Purity rises to 11" in Seated(player).log
    Seated(gm).post("undo_result", last_entry(campaign).uid)
    assert (fresh(locale).sheet.levels, fresh(locale).sheet.shifts) == ([10] * 7, [])
