from campaigns.log.journal import writing
from characters.core.models import Character
from play.clock import actions as clock
from play.clock.events import Report, TimePassed
from play.loot import ledger
from tests.play.loot.market import award
from tests.support.table import Seated, last_entry


def lines(who, uid, **query):
    return [
        (each.who, each.why, each.change, each.balance)
        for each in who.get("ledger", uid, **query).context["ledger"].lines
    ]


def pay(member, character, amount, body=None):
    with writing(member) as journal, journal.editing(Character.objects.get(pk=character.pk)) as document:
        document.sheet.money += amount
        if body:
            journal.record(body)


def test_a_ledger_has_trades_hand_edits_wages_and_undoing(greta, pavel, gm, player, campaign, okafor, show):
    bounty = award(greta, okafor, amount="50", reason="Bounty")
    pay(player, okafor, -20)
    wages = Report(name="Okafor", npc=False, effects=("Healed", f"Wages of {show(9)}"))
    pay(gm, okafor, 9, TimePassed(span="30 days", until="Day 31", reports=(wages,)))
    clock.undo(gm, last_entry(campaign).uid)
    greta.post("undo_trade", bounty.uid)

    assert lines(pavel, okafor.uid)[::-1] == [
        ("Greta", f"Okafor gains {show(50)} (Bounty)", 50, 150),
        ("Pavel", "Edited by hand", -20, 130),
        ("Greta", f"30 days passed: Wages of {show(9)}", 9, 139),
        ("Greta", f"Undone: 30 days passed: Wages of {show(9)}", -9, 130),
        ("Greta", f"Undone: Okafor gains {show(50)} (Bounty)", -50, 80),
    ]
    assert pavel.get("ledger", okafor.uid).context["ledger"].opening == 100


def test_the_stashs_ledger_is_everyones_and_comes_in_pages(greta, spectator, monkeypatch):
    monkeypatch.setattr(ledger, "LINES_A_PAGE", 2)
    for amount in (1, 2, 4):
        award(greta, amount=amount)
    sunil = Seated(spectator)
    first = sunil.get("ledger", "stash").context["ledger"]

    assert ([each.balance for each in first.lines], first.opening) == ([7, 3], 1)
    assert [balance for *_, balance in lines(sunil, "stash", before=first.older)] == [1]
    assert sunil.get("ledger", "stash", before="nonsense").status_code == 404
