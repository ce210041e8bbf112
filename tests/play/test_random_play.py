"""Seeded evenings of random moves, secrecy, answers, applies, trades and undos, in every game.

`EVENINGS=50` plays that many in each.
"""

import os
import re
from collections import Counter
from operator import attrgetter
from random import Random

import pytest
from django.http import QueryDict

from campaigns.core.members import Role
from campaigns.log import actions as log
from campaigns.log.entries import entry_seen_by
from campaigns.log.models import Audience, Change, Event
from campaigns.stream.messages import Delivery
from characters.history.actions import revert
from play.clock import actions as clock
from play.clock.plans import Interval, plan_for
from play.fights.actions import joining, turn_taking
from play.fights.actions import staging as fights
from play.fights.actions.joining import Entrance
from play.loot.actions import trading as loot
from play.loot.actions import undoing as trades
from play.models import Run
from play.moves import actions
from play.moves.prompts import waiting_for
from play.moves.setups import Intent
from play.moves.targets import aim_of, candidates
from play.results import actions as results
from play.state.roll_preferences import ROLL_AUDIENCES, RollPreferences
from play.state.table import TableState
from play.undo.actions import retrace_fight
from play.undo.queries import to_redo, to_undo
from rules.dice import SeededDice, SystemDice
from rules.game import Created
from rules.inputs import Flag, Number, Pick
from rules.moves import Use
from rules.procedures import Choose
from rules.refusal import Refusal
from rules.simulation.generation import generate
from tests.play.fights.fighting import Staged
from tests.support.cast import fresh, make_campaign, make_character, make_member

BY_NAME = attrgetter("name")
STEPS = 150
GAMES = [("bughunters", ""), ("underground", ""), ("underworld", ""), ("twurps", "wild-west"), ("freeform", "")]
HIDDEN, FOE = "Lurker", "Foe"
VALIDATORS_WORDS = re.compile(r"input should|should (be|have|match)|validation|ensure this|no longer fits", re.I)
SIZES = ("magazine", "ammo", "shots", "uses")  # what each game's rows call the most that an item holds


class Evening:
    def __init__(self, slug, setting, seed):
        self.random, self.done, self.starters = Random(seed), Counter(), {}
        self.campaign = make_campaign(slug, setting=setting, allows_real_dice=True)
        self.gm = make_member(self.campaign, "Greta", Role.GM)
        self.players = [make_member(self.campaign, name) for name in ("Pavel", "Odile")]
        self.party = [make_character(each, f"{each.name}’s", sheet=self.sheet()) for each in self.players]
        self.staged = Staged(self.gm)
        for name in (FOE, HIDDEN):
            joining.add_extras(self.gm, self.staged.uid, Created(name, self.sheet()), Entrance(hidden=name == HIDDEN))
        self.staged.start()
        self.checked = 0

    def sheet(self):
        """Armed, and with little enough of everything to run out."""
        book, game = self.campaign.rulebook, self.campaign.game
        sheet = generate(book, SeededDice(self.random.randrange(1000))).sheet
        guns = [each for each in game.stock(book, "gear") if game.capacity(each) > 1 and each.table == "weapons"]
        sheet.gear = [each for each in sheet.gear if not each.charges]
        if guns:
            row = {name: 3 if name in SIZES and value else value for name, value in guns[0].row.items()}
            sheet.gear.insert(0, guns[0].model_copy(update={"id": "gun", "charges": 3, "row": row}))
        return sheet.model_copy(update={"money": 30, **dict.fromkeys(game.points, 2)})

    def step(self):
        deeds = {self.move: 10, self.answer: 8, self.apply: 4, self.undo: 7, self.end_turn: 3, self.trade: 3}
        deeds |= {self.gm_move: 3, self.retrace: 2, self.revert: 4, self.ask: 1, self.reveal: 1, self.wait: 1}
        [deed] = self.random.choices(list(deeds), deeds.values())
        head = fresh(self.campaign).head
        for member in (self.gm, *self.players):
            member.campaign.refresh_from_db()
        try:
            deed()
        except Refusal as refusal:
            assert not VALIDATORS_WORDS.search(refusal.message)  # noqa: PT017 - most deeds are not refused
        self.done[deed.__name__] += fresh(self.campaign).head > head

    def one_of(self, things):
        if not (things := list(things)):
            raise Refusal("There is nothing to choose.")
        return self.random.choice(things)

    def entry(self, **marks):
        return self.one_of(Event.objects.visible_to(self.gm).filter(listed=True, **marks).order_by("-sequence")[:10])

    def values(self, move, sheet, subject):
        values = {}
        for asked in move.inputs(self.campaign.rulebook, sheet, subject):
            if isinstance(asked, Number) and self.random.random() < 0.5:
                values[asked.name] = min(max(self.random.randrange(25), asked.low), asked.high) * (asked.low >= 0)
            elif isinstance(asked, Pick) and asked.options and self.random.random() < 0.3:
                values[asked.name] = self.one_of(asked.options).id
            elif isinstance(asked, Flag):
                values[asked.name] = self.random.random() < 0.2
        return values

    def move(self):
        fight, book = self.staged.fight, self.campaign.rulebook
        due = [fight.characters[each.id] for each in fight.turns.combatants if fight.turns.may_act(each.id)]
        actor = self.one_of(
            due if due and self.random.random() < 0.6 else sorted(fight.characters.values(), key=BY_NAME)
        )
        member = next((each for each in self.players if each.pk == actor.owner_id and actor in due), self.gm)
        moves = book.game.moves_in_use(book, Use.CHECK, Use.ACTION, Use.FREE)
        offered = [(move, offer) for move in moves for offer in move.offers(book, actor.sheet)[:2]]
        shooting = [(move, offer) for move, offer in offered if offer.subject == "gun"]
        move, offer = self.one_of(shooting if shooting and self.random.random() < 0.6 else offered)
        aim = aim_of(actor, move.slug, offer.subject)
        intent = Intent(
            move=move.slug,
            subject=offer.subject,
            values=self.values(move, actor.sheet, offer.subject),
            targets=((self.one_of(candidates(TableState(member.campaign), member, actor, aim)).uid, 1),) if aim else (),
            audience=self.one_of(ROLL_AUDIENCES),
            real_dice=self.random.random() < 0.3,
            # Overruling would also let a bribe go into debt.
            overruled=member.is_gm and move.slug != "bribe",
        )
        self.begun_by(member, lambda: actions.make_move(member, actor.uid, intent))

    def gm_move(self):
        moves, cast = (
            self.campaign.game.moves_in_use(self.campaign.rulebook, Use.GM),
            sorted(self.staged.fight.characters.values(), key=BY_NAME),
        )
        # Harm and healing most often meet on one sheet, so that each builds on the other.
        move = self.one_of([*moves, *(each for each in moves * 3 if each.slug in ("damage", "heal"))])
        victim = self.one_of([*cast, *cast[-1:] * 4])
        intent = Intent(move=move.slug, values=self.values(move, victim.sheet, ""))
        self.begun_by(self.gm, lambda: actions.make_gm_move(self.gm, [victim.uid], intent))

    def ask(self):
        move = self.campaign.game.moves_in_use(self.campaign.rulebook, Use.CHECK)[0]
        subject = self.one_of(move.subjects(self.campaign.rulebook)).subject
        intent = Intent(move=move.slug, subject=subject, audience=self.one_of(list(ROLL_AUDIENCES)[:3]))
        actions.ask_for_check(self.gm, [self.one_of(self.party).uid], intent)

    def answer(self):
        open_to = [(who, each) for who in (*self.players, self.gm) for each in waiting_for(who)]
        member, waiting = self.one_of(pair for pair in open_to if pair[1].prompt or pair[1].problem)
        if waiting.problem:
            return actions.cancel(member, waiting.uid) if waiting.may_cancel else None
        starter = self.starters.get(waiting.uid)
        if starter and waiting.audience is Audience.PRIVATE and member != starter:
            assert not waiting.lines
        data = QueryDict(mutable=True)
        data["prompt"] = waiting.prompt.key
        if isinstance(waiting.prompt, Choose):
            data["answer"] = self.one_of(waiting.prompt.options).id
        return self.begun_by(starter, lambda: actions.answer(member, waiting.uid, data, RollPreferences()))

    def begun_by(self, starter, act):
        head, runs = fresh(self.campaign).head, list(Run.objects.values_list("uid", flat=True))
        act()
        self.starters |= {run.uid: starter for run in Run.objects.exclude(uid__in=runs)}
        assert not starter or all(
            each.author == starter for each in Event.objects.filter(kind="played", sequence__gt=head)
        )

    def apply(self):
        results.apply(self.gm, self.entry(pending=True).uid)

    def undo(self):
        changed = Change.objects.filter(path__startswith="sheet.", echo=False).values("event")
        chosen = {"pk__in": changed} if self.random.random() < 0.7 else {}
        event = self.entry(kind__in=("played", "traded", "time_passed"), **chosen)
        again = results.redo if event.undone else results.undo
        {"played": again, "traded": trades.undo, "time_passed": clock.undo}[event.kind](self.gm, event.uid)

    def retrace(self):
        back = self.random.random() < 0.7
        step = (to_undo if back else to_redo)(self.gm, self.staged.uid)
        if step and step.label != "the start of the fight":
            retrace_fight(self.gm, self.staged.uid, step.uid, back=back)

    def revert(self):
        character = self.one_of(self.party)
        change = self.one_of(Change.objects.filter(subject=character.uid, echo=False).order_by("-pk")[:8])
        revert(self.gm, character.uid, change.path, [change.event.uid], "", restoring=change.taken_back)

    def end_turn(self):
        turn_taking.end_turn(self.gm, self.staged.uid, self.staged.turns.gm_token)

    def trade(self):
        giver, taker = self.random.sample(self.party, 2)
        parcel = loot.Parcel(money=self.random.randrange(1, 40))
        if self.random.random() < 0.2:
            parcel = loot.Parcel(item=self.one_of(fresh(giver).sheet.gear).id, count=1)
        loot.move(self.gm, giver.uid, taker.uid, parcel)

    def reveal(self):
        event = self.entry(kind="played", audience__in=(Audience.GM, Audience.BLIND))
        if event.body.revealable:
            log.reveal(self.gm, event.uid)

    def wait(self):
        interval = Interval(self.one_of((60, 86_400)))
        clock.pass_time(self.gm, interval, plan_for(TableState(self.gm.campaign), self.gm, interval).fingerprint)

    def check_sheets(self):
        for character in self.campaign.character_set.all():
            sheet = character.sheet
            assert sheet.money >= 0
            assert getattr(sheet, "treated", 0) <= getattr(sheet, "damage", 0)
            for item in sheet.gear:
                assert (item.charges or 0) <= max(item.row.get(size) or 0 for size in SIZES), item
            assert not list(self.campaign.game.excesses(self.campaign.rulebook, sheet))

    def check_secrets(self):
        for event in Event.objects.filter(sequence__gt=self.checked).order_by("sequence"):
            self.checked = event.sequence
            for member in (*self.players, self.gm):
                sent = Delivery(event).message_for(member, self.campaign.slug).decode()
                if event.kind == "played" and event.audience == Audience.PRIVATE:
                    assert bool(sent) == (member == event.author)
                if sent and not member.is_gm:
                    assert HIDDEN not in sent
                    told = entry_seen_by(member, event).body
                    assert event.audience != Audience.BLIND or told.words().endswith("rolled blind.")
                    labels = [each.label for each in getattr(told, "consequences", ()) if each.name == FOE]
                    assert not re.search(r"\d", "".join(labels))


@pytest.mark.parametrize("seed", range(int(os.environ.get("EVENINGS", "1"))))
@pytest.mark.parametrize(("slug", "setting"), GAMES, ids=[slug for slug, _ in GAMES])
def test_every_sheet_stays_possible_and_every_secret_kept(db, monkeypatch, slug, setting, seed):
    dice = SeededDice(seed)
    monkeypatch.setattr(SystemDice, "throw", lambda _, die: dice.throw(die))
    monkeypatch.setattr("play.clock.plans._dice_for", lambda character: SeededDice(character.campaign.clock))
    evening = Evening(slug, setting, seed)
    for _ in range(STEPS):
        evening.step()
        evening.check_sheets()
        evening.check_secrets()
    fights.end(evening.gm, evening.staged.uid)
    evening.check_sheets()
    assert evening.done["move"] > 5
    assert len(+evening.done) > 6
