"""A move reads the table, decides, and then saves."""

import re
from collections import Counter

import pytest

from campaigns.log.journal import writing
from characters.core.models import Character
from play.moves.actions import make_gm_move, make_move
from play.moves.setups import Intent
from tests.play.fights.fighting import RIFLE
from tests.support.caching import forget_rows
from tests.support.cast import fresh, statements

STATEMENT = re.compile(r'(SELECT) .*? FROM "(\w+)"|(UPDATE|INSERT)(?: INTO)? "(\w+)"')


def verbs_and_tables(action):
    forget_rows()
    with statements() as made:
        action()
    return [tuple(filter(None, found.groups())) for sql in made if (found := STATEMENT.match(sql))]


def test_an_attack_in_a_fight_reads_before_it_writes_and_saves_each_row_once(duel, player, okafor, raider):
    intent = Intent(move="attack", subject=RIFLE, targets=((raider.uid, 5),))
    made = verbs_and_tables(lambda: make_move(player, okafor.uid, intent))
    reading = [verb == "SELECT" for verb, _ in made]
    assert reading == sorted(reading, reverse=True)
    counts = Counter(made)
    assert counts.pop(("SELECT", "characters_character")) == 2  # the attacker, and then the others in the fight
    assert set(counts.values()) == {1}
    assert {("UPDATE", "characters_character"), ("UPDATE", "play_encounter")} <= set(counts)


def test_a_gms_move_on_many_reads_no_more_than_on_one(gm, okafor, lind):
    def reads(*characters):
        hurt = Intent(move="damage", values={"amount": 3})
        made = verbs_and_tables(lambda: make_gm_move(gm, [each.uid for each in characters], hurt))
        return sorted(table for verb, table in made if verb == "SELECT")

    assert reads(okafor, lind) == reads(okafor)


def test_a_row_that_is_changed_twice_is_saved_once(gm, okafor):
    def rename_twice():
        with writing(gm) as journal:
            for name in ("Ada", "Bea"):
                with journal.editing(okafor) as document:
                    document.name = name

    assert verbs_and_tables(rename_twice).count(("UPDATE", "characters_character")) == 1
    assert fresh(okafor).name == "Bea"


def test_two_copies_of_a_row_cannot_overwrite_each_other(gm, okafor):
    def edit_both():
        with writing(gm) as journal:
            for copy in (okafor, Character.objects.get(pk=okafor.pk)):
                with journal.editing(copy) as document:
                    document.notes += "More."

    with pytest.raises(AssertionError, match="one copy would overwrite the other"):
        edit_both()
    assert fresh(okafor).notes == ""
