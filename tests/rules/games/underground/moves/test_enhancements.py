import pytest

from rules.dice import SeededDice
from rules.games.underground.data import ENHANCEMENTS
from rules.games.underground.game import GAME
from rules.games.underground.mechanics.enhancements import effect
from rules.games.underground.mechanics.skills import ability
from rules.games.underground.mechanics.wounds import resistance
from rules.games.underground.moves.enhancements import move_for
from rules.games.underground.passing_time import healing_interval
from rules.games.underground.vocabulary import Harm
from rules.moves import Objection, Turn
from rules.procedures import Record, autopilot, replay
from rules.refusal import Refusal
from tests.rules.games.underground.veterans import (
    BOOK,
    LOSE,
    WIN,
    conditions,
    foe,
    forecast,
    lead,
    new_turn,
    play,
    situation,
    veteran,
    wait,
)


def having(power, units, *gear, limited=False, **facts):
    return veteran(*gear, powers={power: units}, limited=[power] * limited, **facts)


def use(sheet, **details):
    return play(move_for(sheet.enhancements[0]), sheet, sheet.enhancements[0].id, **details)


def rating(sheet, subject):
    return ability(BOOK, sheet, subject).rating.value


@pytest.mark.parametrize("limited", [False, True])
@pytest.mark.parametrize("row", [row for row in BOOK[ENHANCEMENTS] if not row.boosts], ids=lambda row: row.id)
def test_each_can_be_used_and_adds_its_stress_unless_continuous(row, limited):
    sheet = having(row.id, row.most, "flight-harness", limited=limited, base_tolerance=99, wounds=2, RES=90, WILL=90)
    move = GAME.move(move_for(sheet.enhancements[0]))
    scene = situation(move.slug, sheet, row.id, targets=[foe()] if move.aim(BOOK, sheet, row.id) else [])
    assert row.name in replay(move.play(scene), Record(), autopilot(SeededDice(1))).result.title
    assert sheet.stress == (0 if row.continuous else row.most // row.divisor)
    assert "{" not in effect(BOOK, sheet, sheet.enhancements[0])


@pytest.mark.parametrize(
    ("power", "units", "reach"),
    [
        *[("enhanced-hearing", 8, "300 yd"), ("gills", 12, "150 ft"), ("micro-vision", 6, "×4")],
        *[("reduced-fatigue", 6, "2 hours"), ("regeneration", 9, "12 days"), ("size-reduction", 6, "18 in")],
        ("telescopic-vision", 6, "4 miles"),
    ],
)
def test_it_reports_its_reach_as_in_the_books_examples(power, units, reach):
    assert reach in use(having(power, units)).told


def test_a_boost_raises_its_attribute_and_skills_and_dulls_the_attention():
    sheet = having("boosted-dexterity", 9, DEX=5, skills={"thief": 2})
    assert (rating(sheet, "dex"), rating(sheet, "thief")) == (8, 10)
    assert "+2 too quick" in forecast("check", sheet, "int", noticing=True).working


def test_a_surge_builds_by_turns_and_lapses_afterwards():
    sheet = having("adrenal-surge", 3, limited=True)
    use(sheet)
    seen = []
    for number in (2, 3, 4):
        wait(sheet, 4, now=4 * (number - 2))
        new_turn(sheet, Turn(number), dice=WIN if number == 3 else (), now=4 * (number - 1))
        seen.append((rating(sheet, "str"), rating(sheet, "spd"), sheet.wounds))
    wait(sheet, 60, now=12)
    assert (seen, rating(sheet, "str")) == ([(1, 1, 0), (2, 1, 1), (2, 1, 1)], 0)


@pytest.mark.parametrize(
    ("sheet", "harm", "expected"),
    [
        (having("chitin-blubber", 4, "heavykev"), Harm.IMPACT, 6),
        (having("cold-immunity", 5, limited=True), Harm.COLD, 5),
        (having("cold-immunity", 5, limited=True), Harm.HEAT, -5),
        (having("sealed-systems", 7), Harm.GAS, 7),
        (having("gills", 7, "heavykev"), Harm.IMPACT, 0),
        (having("size-reduction", 2), Harm.IMPACT, -2),
        (veteran("mondo", "insulated-suit"), Harm.ELECTRICITY, 1),
        (veteran("mondo"), Harm.SOUND, 0),
        (veteran("mondo", WILL=3), Harm.MIND, 3),
    ],
)
def test_defences_count_against_their_own_kind_of_harm(sheet, harm, expected):
    assert resistance(BOOK, sheet, harm).value == expected


@pytest.mark.parametrize(
    ("shooter", "target", "details", "against"),
    [
        ({}, {"powers": {"size-reduction": 4}}, {}, "+4"),
        ({}, {"powers": {"radar-sense": 4}}, {"blindside": True}, "+0"),
        ({}, {"conditions": ["camouflaged"]}, {"range": "medium"}, "+5"),
        ({}, {"conditions": ["camouflaged"]}, {}, "+0"),
        ({"powers": {"thermal-vision": 4}}, {}, {"darkness": True}, "+0"),
        ({"powers": {"thermal-vision": 4}, "limited": ["thermal-vision"]}, {}, {"darkness": True}, "+2"),
        ({"powers": {"swimming": 4}, "limited": ["swimming"]}, {}, {}, "+2"),
    ],
)
def test_enhancements_change_the_difficulty_of_a_shot(shooter, target, details, against):
    played = play(
        "attack", veteran("9mm-pistol", **shooter), "9mm-pistol", targets=[foe(**target)], dice=LOSE, **details
    )
    assert played.rolls[1].target == against


def test_the_invisible_must_be_spotted_first():
    ghost = foe(powers={"invisibility": 8})
    play("enhancement", ghost, "invisibility")
    with pytest.raises(Objection, match="spotted first"):
        play("attack", veteran(), "bare.hands", targets=[ghost])
    play("spot", veteran(), targets=[ghost], bright=True, dice=lead(7))
    assert play("attack", veteran(), "bare.hands", targets=[ghost], dice=LOSE).rolls[1].target == "+3"
    assert conditions(ghost.sheet) == {"invisible": 24, "spotted": 24}


def test_control_holds_both_people_for_its_units_of_time():
    sheet, target = having("control", 8), foe(WILL=2)
    use(sheet, targets=[target], dice=lead(-5))
    assert (conditions(sheet), conditions(target.sheet)) == ({"controlling": 24}, {"controlled": 24})


def test_a_sense_block_adds_4_to_every_difficulty():
    target = foe()
    use(having("sense-block", 8), targets=[target], dice=WIN)
    assert "+4 senses blocked" in forecast("check", target, "dex").working


def test_a_limited_sense_block_must_be_ended_to_do_anything_but_evade():
    sheet, target = having("sense-block", 8, limited=True), foe()
    use(sheet, targets=[target], dice=WIN)
    play("evade", sheet)
    with pytest.raises(Objection, match="End Sense Block"):
        play("move", sheet, "walk")
    with pytest.raises(Objection, match="not blocked"):
        play("unblock", sheet, targets=[foe(name="Bystander")])
    play("unblock", sheet, targets=[target])
    play("move", sheet, "walk")
    assert (set(conditions(sheet)), conditions(target.sheet)) == ({"evading"}, {})


@pytest.mark.parametrize(("by", "verdict"), [(-2, "Goes unnoticed"), (-1, "Noticed")])
def test_chitin_with_its_bonus_is_noticed_on_int_against_0(by, verdict):
    sheet = veteran(powers={"chitin-blubber": 3}, bonus=["chitin-blubber"])
    assert use(sheet, targets=[foe(INT=2)], dice=lead(by)).outcome.verdict == verdict


def test_empathy_is_graded_unless_limited():
    verdicts = [use(having("empathy", 3, limited=each), targets=[foe()], dice=WIN).outcome.verdict for each in (0, 1)]
    assert verdicts == ["Everything that they feel", "The feeling on the surface"]


def test_poison_kills_whoever_fails_resilience():
    victim = foe(RES=2)
    use(having("poison", 6), targets=[victim], dice=(*WIN, *lead(4)))
    assert victim.sheet.wound.name == "KL"


def test_acid_reaches_4_units_less_than_its_rating():
    with pytest.raises(Objection, match="range of 40 ft"):
        use(having("acid", 10), targets=[foe(at=41)])


def test_a_limited_telepathic_blast_comes_back_at_half_rounded_up():
    played = use(having("telepathic-blast", 7, limited=True), targets=[foe()], dice=LOSE * 2)
    assert [roll.target for roll in played.rolls[::2]] == ["+7", "+4"]


def test_lightning_shorts_out_a_device_only_when_aimed_at_one():
    sheet = having("electric-discharge", 8)
    with pytest.raises(Refusal, match="Choose a target"):
        use(sheet)
    assert use(sheet, at_device=True, device=3, dice=WIN * 2).outcome.verdict == "Out until repaired"


def test_telekinesis_adds_its_stress_every_turn():
    sheet = having("telekinesis", 6)
    use(sheet, turns=3)
    assert sheet.stress == 6


def test_flight_needs_its_harness():
    with pytest.raises(Objection, match="flight harness"):
        use(having("flight-control", 10))


def test_regeneration_shortens_the_wait_unless_starved():
    fed, starved = (having("regeneration", 5, limited=True, conditions=each) for each in ([], ["unfed"]))
    assert (healing_interval(BOOK, fed), healing_interval(BOOK, starved)) == (8 * 3600, 24 * 3600)


@pytest.mark.parametrize(("city", "shot", "spotting"), [(True, "+4", "+2"), (False, "+5", "+3")])
def test_a_limited_chameleon_is_weaker_only_in_a_city(city, shot, spotting):
    lizard = foe(powers={"chameleon": 4}, limited=["chameleon"])
    play("enhancement", lizard, "chameleon", city=city)
    fired = play("attack", veteran("9mm-pistol"), "9mm-pistol", targets=[lizard], range="medium", dice=LOSE)
    looked = play("spot", veteran(), targets=[lizard], dice=LOSE)
    assert (fired.rolls[1].target, looked.rolls[1].target) == (shot, spotting)


def test_a_bomb_is_made_only_within_its_range():
    assert play("enhancement", having("bomb", 3), "bomb", feet=20, dice=LOSE).outcome.verdict == "Nothing happens"
    with pytest.raises(Objection, match="range of 20 ft"):
        play("enhancement", having("bomb", 3), "bomb", feet=21)
