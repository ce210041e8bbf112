import pytest

from campaigns.log.actions import reveal
from campaigns.log.journal import writing
from campaigns.sessions import actions as sessions
from characters.core.models import CharacterKind, Status
from characters.roster.actions.joining import set_status
from lore.recaps import actions
from lore.recaps.drafting import MOST_ROLLS, draft_of
from lore.wiki.rendering import render
from play.fights.actions import joining
from play.fights.actions import staging as fights
from play.loot.actions import trading as loot
from play.moves.actions import make_gm_move
from play.moves.setups import Intent
from play.results import actions as results
from play.results.events import Played
from play.results.lines import ResultLine
from rules.procedures import Tone
from tests.rules.games.bughunters.squad import trooper
from tests.support.cast import make_character
from tests.support.table import Seated, last_entry, words


@pytest.fixture
def session(gm):
    return sessions.start(gm, title="The Nest")


def star_last(member):
    actions.star(member, last_entry(member.campaign).uid, starred=True)


def played(member, **facts):
    with writing(member) as journal:
        journal.record(Played(**{"actor": "Okafor", "player": member.name, "title": "shoots"} | facts))


def hurt(gm, character, amount):
    make_gm_move(gm, [character.uid], Intent(move="damage", values={"amount": amount}))


def test_a_draft_tells_the_evening(gm, player, session):
    okafor, lind = make_character(player, sheet=trooper()), make_character(player, "Lind", sheet=trooper())
    actions.jot(player, "The key is brass.")
    Seated(player).say("We go in.")
    star_last(gm)
    Seated(player).say("Pass the crisps.")
    fight = fights.prepare(gm, "Ambush", players_roll=False).uid
    fights.start(gm, fight)
    assert "- A fight is still going on." in draft_of(session)
    played(player, verdict="Special success", tone=Tone.TRIUMPH)
    played(player, verdict="Hit", tone=Tone.GOOD)
    for amount in (3, 3, 5):
        hurt(gm, okafor, amount)
    make_gm_move(gm, [okafor.uid], Intent(move="heal", values={"amount": 2}))
    fights.end(gm, fight)
    set_status(gm, lind.uid, Status.DEAD)
    make_gm_move(gm, [okafor.uid], Intent(move="award-ap", values={"amount": 7}))
    loot.award(gm, okafor.uid, loot.Award(money=40, reason="Bounty"))
    Seated(gm).say("/r 1d1 # lurkers", audience="gm")
    reveal(gm, last_entry(gm.campaign).uid)
    assert [line for line in draft_of(sessions.end(gm)).splitlines() if line] == [
        "**At the table:** Greta and Pavel.",
        *("## What happened", "- The key is brass. (Pavel)", "- Pavel: We go in."),
        "- The fight is over after 1 Critical Turn, leaving Okafor hurt.",
        *("- Lind is dead.", "- Greta rolls 1 on 1d1: lurkers"),
        *("## Notable rolls", "- Okafor shoots. Special success."),
        *("## Wounds", "- Okafor: 3 damage (×2); 5 damage"),
        *("## Awards", "- Okafor: +7 AP", "- Okafor gains 40 BUCs (Bounty)."),
    ]


def test_a_draft_holds_no_secret_even_if_starred(gm, player, other_player, session):
    for member, audience in ((gm, "gm"), (gm, "private"), (player, "gm"), (player, "private")):
        assert Seated(member).say("/r 1d6 # MARKER", audience=audience).status_code < 300
        star_last(member)
    Seated(player).say("/r 1d6 # MARKER", audience="blind")
    star_last(gm)
    Seated(player).say("/w Odile MARKER")
    star_last(player)
    actions.jot(gm, "MARKER", private=True)
    actions.jot(player, "MARKER", private=True)
    played(
        gm, tone=Tone.DISASTER, lines=(ResultLine(text="MARKER", secret=True), ResultLine(text="MARKER", veiled=True))
    )
    star_last(gm)
    fight = fights.prepare(gm, "MARKER", players_roll=False).uid
    seen, hidden = (
        make_character(None, name, campaign=gm.campaign, kind=CharacterKind.NPC) for name in ("Drone", "MARKER")
    )
    joining.add_characters(gm, fight, [seen.uid], joining.Entrance())
    joining.add_characters(gm, fight, [hidden.uid], joining.Entrance(hidden=True))
    fights.start(gm, fight)
    hurt(gm, seen, 13)
    hurt(gm, hidden, 13)
    star_last(gm)
    fights.end(gm, fight)
    draft = draft_of(sessions.end(gm))
    assert "Drone" in draft
    assert "MARKER" not in draft
    assert "13" not in draft
    assert "Secret, so left out" in words(Seated(gm).get("recap_edit", session.uid))


def test_what_was_undone_is_not_told(gm, player, session):
    hurt(gm, make_character(player), 9)
    assert "## Wounds" in draft_of(session)
    results.undo(gm, last_entry(gm.campaign).uid)
    assert "## Wounds" not in draft_of(session)


def test_only_so_many_rolls_are_told_besides_the_starred(gm, session):
    for number in range(MOST_ROLLS + 3):
        played(gm, title=f"shoots bug {number}", tone=Tone.TRIUMPH)
        if number == 0:
            star_last(gm)
    draft = draft_of(session)
    assert draft.count("shoots") == MOST_ROLLS + 1
    assert "bug 0." in draft


@pytest.mark.parametrize(
    "typed",
    [
        "<script>x</script>",
        "100%%% sure",
        "[Lair] [a](http://b) ![c](d)",
        "# *a* _b_ `c` ~~d~~ &amp; \\",
        "12. go",
        "==a== <b>b</b> www.c.de ^d",
    ],
)
def test_what_was_typed_stays_text(gm, player, session, typed):
    actions.jot(player, typed)
    actions.jot(player, "Afterwards")
    assert f"{typed} (Pavel) Afterwards" in words(render(player, draft_of(session)))


def test_a_saved_draft_gains_what_happens_after_a_resume(gm, player, session):
    actions.jot(player, "First")
    sessions.end(gm)
    saved = actions.save(gm, session.uid, draft_of(session).replace("First", "Reworded") + "\n\nThe end.")
    sessions.resume(gm, session.uid)
    actions.jot(player, "Second")
    assert draft_of(session, saved).endswith("- Reworded (Pavel)\n- Second (Pavel)\n\nThe end.")


def test_what_comes_between_sessions_goes_with_the_one_before(gm, player):
    actions.jot(player, "Early")
    first = sessions.start(gm)
    sessions.end(gm)
    loot.award(gm, make_character(player).uid, loot.Award(money=40))
    actions.jot(player, "Late")
    second = sessions.start(gm)
    assert all(word in draft_of(first) for word in ("Early", "Late", "gains"))
    assert draft_of(second) == "**At the table:** Greta."
