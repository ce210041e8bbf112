from copy import deepcopy

import pytest

from rules.dice import Scripted, SeededDice, one_of
from rules.games import game_named
from rules.games.twurps.props.computer_system.drawing import network
from rules.games.twurps.props.computer_system.faults import faults
from rules.games.twurps.props.computer_system.sheet import Component, System
from rules.inputs import Values
from rules.moves import Actor, Situation
from rules.procedures import run
from rules.props import Named, Onlooker, Work
from rules.sheets import edits, find
from rules.wares import buy
from tests.support.books import entered
from tests.support.systems import bank, hacker

BOOK = game_named("twurps").rulebook("cyberpunk")
KIND = BOOK.game.prop_kind("computer-system")
WIN, LOSE, NEITHER = (99, 1), (1, 99), (99, 99)  # the ICE's die, then the runner's


class Kei:
    def __init__(self, system=None, sheet=None, who="kei"):
        self.actor, self.system = Actor(who, who.title(), sheet or hacker()), system or bank()

    @property
    def known(self):
        return KIND.seen_by(self.system, Onlooker(frozenset({self.actor.id}), frozenset({self.actor.id})))

    @property
    def names(self):
        return [each.name for each in self.known.components]

    @property
    def at(self):
        return find(self.system.runners, self.actor.id).at

    @property
    def offers(self):
        return [
            (move.slug, offer.subject) for move in KIND.moves for offer in move.offers_on(BOOK, self.actor, self.known)
        ]

    def play(self, slug, subject, values, dice):
        self.situation = Situation(BOOK, self.actor, subject, values, prop=Actor("prop", "Bank", self.system))
        return run(BOOK.game.move(slug).play(self.situation), dice)

    def does(self, slug, subject="", *faces, **values):
        assert (slug, subject) in self.offers
        inputs, dice = BOOK.game.move(slug).inputs(BOOK, self.actor.sheet, subject), Scripted(*faces)
        outcome = self.play(slug, subject, Values.of(inputs, values), dice)
        assert dice.unused == ()
        return outcome.verdict

    def reaches_the_oms(self, **values):
        self.does("hack-enter", "qkiosk", 1, **values)
        self.does("hack-go", "qdesk")
        self.does("hack-go", "qoms")
        return self


def iced_door(**facts):
    return Kei(bank(qkiosk={"ice": "ice", "ice_skill": 50}), **facts)


def test_entry_is_a_computing_roll_by_a_way_in_that_has_been_found():
    kei = Kei()
    assert kei.offers == [("hack-enter", "qkiosk")]
    assert kei.does("hack-enter", "qkiosk", 61) == "Access denied"
    assert (kei.names, kei.system.alarm) == (["Kiosk"], False)
    assert kei.does("hack-enter", "qkiosk", 60) == "Access granted"
    assert kei.names == ["Front desk", "Kiosk"]
    assert kei.offers == [("hack-go", "qdesk"), ("hack-leave", "")]


def test_a_communications_device_lets_a_runner_in_only_while_it_is_on():
    assert ("hack-enter", "qkiosk") in Kei(bank(qkiosk={"type": "gateway"})).offers
    assert ("hack-enter", "qkiosk") not in Kei(bank(qkiosk={"type": "gateway", "active": False})).offers
    assert Kei(bank(qkiosk={"type": "slave"})).names == []


@pytest.mark.parametrize(
    ("faces", "verdict"),
    [((30, 39), "Gone for good"), ((30, 41), "Dumped"), ((30, 40), "It holds, and alerts the OMS")],
)
def test_at_an_iced_port_the_larger_margin_wins(faces, verdict):
    assert iced_door().does("hack-enter", "qkiosk", *faces, approach="break") == verdict


def test_sleazed_ice_stays_and_is_met_again():
    kei = Kei().reaches_the_oms()
    assert "Treasury" not in kei.names
    kei.does("hack-ice", "sleaze", *WIN)
    kei.does("hack-go", "qdesk")
    assert kei.does("hack-go", "qoms") == "Black ICE bars the way"
    assert not kei.system.alarm


def test_broken_ice_is_gone_for_good_and_for_everyone():
    kei = Kei().reaches_the_oms()
    kei.does("hack-ice", "break", *WIN)
    assert Kei(kei.system, who="mo").reaches_the_oms().at == "qoms"
    assert [runner.challenged for runner in kei.system.runners] == [False, False]
    assert not kei.system.alarm


def test_a_first_slip_raises_no_alarm_but_a_second_dumps_the_runner_even_after_leaving():
    kei = Kei(bank(qoms={"ice": "ice"})).reaches_the_oms()
    assert kei.does("hack-ice", "sleaze", *NEITHER) == "Neither gives way"
    assert kei.does("hack-ice", "sleaze", *LOSE) == "A slip"
    assert (kei.at, kei.system.alarm) == ("qoms", False)
    kei.does("hack-leave")
    assert kei.reaches_the_oms().does("hack-ice", "sleaze", *LOSE) == "Dumped"
    assert (kei.at, kei.known.alarm, len(kei.actor.sheet.gear)) == ("", True, 1)


def test_a_first_failure_to_break_alerts_the_oms_which_stiffens_the_ice():
    kei = Kei().reaches_the_oms()
    kei.does("hack-ice", "break", *NEITHER)
    assert (kei.at, kei.known.alarm) == ("qoms", True)
    assert kei.does("hack-ice", "break", 75, 60) == "Dumped and burnt out"  # 75 would fail Black ICE 70


@pytest.mark.parametrize(("face", "spotted"), [(7, True), (8, False)])
def test_backing_out_is_spotted_on_the_ices_critical_and_the_runner_cannot_tell(face, spotted):
    kei = Kei().reaches_the_oms()
    kei.does("hack-back", "", face)
    assert (kei.at, kei.system.alarm, kei.known.alarm) == ("qdesk", spotted, False)
    assert [effect.label for effect in kei.situation.effects] == ["In Front desk"]


def test_a_programs_skill_replaces_computing_for_its_own_technique():
    kei = Kei(sheet=hacker(20, "Ghostwalk sleaze 90%", "Icebreaker", "Pistol 45")).reaches_the_oms()
    assert [subject for slug, subject in kei.offers if slug == "hack-ice"] == ["sleaze", "sleaze-g0", "break"]
    assert kei.does("hack-ice", "sleaze-g0", 99, 90) == "Taken for a legitimate user"


def test_the_shop_sells_programs_only_where_there_is_hacking():
    def programs(book):
        return {ware.item.name: ware for ware in book.game.wares(book) if ware.group == "Programs"}

    sheet = hacker(money=9000)
    buy(sheet, programs(BOOK)["Icebreaker 70"], BOOK.game.currency(BOOK))
    assert sheet.money == 1000
    assert ("hack-ice", "break-program-icebreaker-70") in Kei(sheet=sheet).reaches_the_oms().offers
    assert programs(BOOK.game.rulebook("fantasy")) == {}


@pytest.mark.parametrize(("interface", "slain"), [("terminal", False), ("vr", False), ("direct", True)])
def test_black_ice_wrecks_the_rig_and_kills_over_a_direct_interface(interface, slain):
    kei = Kei().reaches_the_oms(interface=interface)
    kei.does("hack-ice", "break", *LOSE)
    assert (kei.actor.sheet.gear, BOOK.game.summary(BOOK, kei.actor.sheet).slain) == ([], slain)
    assert all(effect.held for effect in kei.situation.effects if effect.actor == "kei")


def test_the_oms_shows_every_components_state_but_not_what_is_inside():
    kei = Kei().reaches_the_oms()
    kei.system.alarm = True
    kei.does("hack-ice", "sleaze", *WIN)
    known = kei.known
    assert (len(known.components), len(known.lines), known.alarm) == (6, 5, True)
    assert (find(known.components, "qtreasury").ice, find(known.components, "qslush").contents) == ("ice", "")
    assert {each.ice_skill for each in known.components} == {0}
    kei.does("hack-silence", "silence", 60)
    assert not kei.system.alarm


def test_crashing_the_oms_throws_everyone_out_until_the_gm_restarts_it():
    kei = Kei().reaches_the_oms()
    assert ("hack-crash", "crash") not in kei.offers
    mo = Kei(kei.system, who="mo")
    mo.does("hack-enter", "qkiosk", 1)
    kei.does("hack-ice", "sleaze", *WIN)
    assert kei.does("hack-crash", "crash", 61) == "It stays up, on full alert"
    assert kei.does("hack-crash", "crash", 60) == "The whole system goes down"
    assert (kei.at, mo.at, mo.offers) == ("", "", [])
    KIND.tool("restart").use(Work(BOOK, Named("Bank", kei.system), Scripted()))
    assert ("hack-enter", "qkiosk") in mo.offers


def test_one_runners_finds_are_their_own_unless_the_table_watches():
    system = Kei().reaches_the_oms().system
    onlooker = Onlooker(frozenset({"mo"}), frozenset({"kei", "mo"}))
    assert [each.name for each in KIND.seen_by(system, onlooker).components] == ["Kiosk"]
    system.watched = True
    assert len(KIND.seen_by(system, onlooker).components) == 4
    assert KIND.seen_by(system, Onlooker(party=frozenset({"mo"}))).runners == []


def test_systems_that_differ_only_in_what_is_unfound_look_exactly_alike():
    small, large = bank(), bank(qcameras={"ice": "black", "contents": "Tapes"}, qoms={"ice_skill": 99})
    large.components.reverse()
    large.install(Component(id="aaa", name="Armoury", type="subsystem", ice="black"))
    large.install(Component(id="bbb", name="Back door", type="port"), find(large.components, "aaa"))
    views = [Kei(system).reaches_the_oms().known for system in (small, large)]
    assert views[0] == views[1]
    assert network(views[0], wide=True) == network(views[1], wide=True)


def test_any_run_changes_things_only_by_effects_that_can_be_taken_back():
    for seed in range(8):
        dice = SeededDice(seed)
        system = KIND.generate(BOOK, entered(KIND.generation_inputs(BOOK), dice), dice).sheet
        kei = Kei(system, hacker(80, "Sleaze 70", money=10**7))
        for _ in range(40):
            if not (offers := [each for each in kei.offers if each[0] != "hack-leave"]):
                break
            (slug, subject), before = one_of(offers, dice), deepcopy(system)
            kei.play(slug, subject, entered(BOOK.game.move(slug).inputs(BOOK, kei.actor.sheet, subject), dice), dice)
            made = [edit for effect in kei.situation.effects if effect.actor == "prop" for edit in effect.edits]
            assert edits.apply(before, made) == system
            assert edits.apply(system, [edit.reversed() for edit in reversed(made)]) == before


@pytest.mark.parametrize("wide", [True, False])
def test_a_drawing_has_every_component_and_line_and_no_boxes_overlap(wide):
    for seed in range(20):
        dice = SeededDice(seed)
        system = KIND.generate(BOOK, entered(KIND.generation_inputs(BOOK), dice), dice).sheet
        drawn = network(system, wide=wide)
        assert (len(drawn.nodes), len(drawn.wires)) == (len(system.components), len(system.lines))
        for one in drawn.nodes:
            near = [n for n in drawn.nodes if abs(n.x - one.x) < drawn.box[0] and abs(n.y - one.y) < drawn.box[1]]
            assert near == [one]


def without_line(system, *ends):
    system.lines = [line for line in system.lines if set(line.ends) != set(ends)]
    return system


def powered():
    system = bank()
    system.install(Component(id="qpower", name="Generator", type="power"))
    return system


@pytest.mark.parametrize(
    ("system", "fault"),
    [
        (System(), "exactly one OMS; this has none"),
        (bank(qtreasury={"type": "oms"}), "exactly one OMS; this has 2"),
        (without_line(bank(), "qoms", "qtreasury"), "Treasury is a subsystem, so it needs a data line to the OMS"),
        (without_line(bank(), "qoms", "qtreasury"), "No data lines lead from the OMS to Slush fund"),
        (without_line(powered(), "qpower", "qdesk"), "needs a data line to Front desk"),
        (without_line(powered(), "qpower", "qoms"), "Generator is a subsystem"),
        (without_line(bank(), "qkiosk", "qdesk"), "Kiosk is a port"),
        (without_line(bank(), "qslush", "qtreasury"), "Slush fund is a database"),
        (without_line(bank(), "qcameras", "qdesk"), "Cameras is a slave device"),
        (bank(qkiosk={"type": "slave"}), "There is no way in"),
        (bank(qkiosk={"entrance": False}), "No run can start"),
        (bank(qoms={"ice_skill": 0}), "The ICE on Overseer needs a skill"),
    ],
)
def test_a_map_is_checked_against_the_book(system, fault):
    assert any(fault in each for each in faults(system))


def test_a_sound_map_has_no_faults():
    assert faults(bank()) == faults(powered()) == []
