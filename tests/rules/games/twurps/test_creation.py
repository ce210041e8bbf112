import pytest

from rules.dice import SeededDice
from rules.game import Lost
from rules.games.twurps.data import COINS, LIFESPANS, LIMITS, PEOPLES, PROFESSIONS, TABLES
from rules.games.twurps.game import BACKGROUNDS, GAME
from rules.games.twurps.rows.background import Limit
from rules.refusal import Refusal
from rules.simulation.generation import generate
from tests.rules.games.twurps.posse import FANTASY, WEST, altered, live, person

LONDON = GAME.rulebook("victorian")
MAGIC, MYSTIC, PSI = {"spellcraft", "alchemy"}, {"divination", "spirit-lore"}, {"telepathy", "telekinesis"}
# From the book, for each background's usual options: the professions and skills that nobody may have.
EXCLUDED = {
    "fantasy": ({"Technical"}, {"electronics", "demolition", "computing", "communications", "bioengineering"}),
    "wild-west": ({"Magician", "Psionic", "Mystic"}, {"bioengineering", "computing"} | MAGIC | MYSTIC | PSI),
    "victorian": ({"Magician", "Psionic"}, {"bioengineering", "computing"} | MAGIC | PSI),
    "contemporary": ({"Magician", "Mystic", "Psionic"}, MAGIC | MYSTIC | PSI),
    "cyberpunk": ({"Magician", "Psionic"}, MAGIC | PSI),
    "science-fiction": ({"Magician", "Mystic", "Psionic"}, MAGIC | MYSTIC | PSI),
}
STATS = [f"stat.{each}" for each in ("strength", "coordination", "constitution", "intellect", "willpower")]


def professions_on_offer(life):
    prompt = next(step.prompt for step in life.steps if step.prompt.key == "term.1.career")
    return {option.group.split()[0] for option in prompt.options}


@pytest.mark.parametrize("setting", BACKGROUNDS)
def test_no_generated_character_has_what_its_background_excludes(setting):
    book, (professions, skills) = GAME.rulebook(setting), EXCLUDED[setting]
    for seed in range(40):
        life = live(book, seed=seed)
        sheet = life.result.sheet
        assert not ({sheet.family, sheet.job.profession} | professions_on_offer(life)) & professions
        assert not {skill.id for skill in sheet.skills} & skills


def test_the_wild_west_has_two_lists_of_professions():
    book = GAME.rulebook("wild-west", {"magic": True, "mysticism": True})
    every = {row.name for row in book[PROFESSIONS]}
    settler, native = (
        every - professions_on_offer(live(book, {"people": each})) for each in ("settler", "native-american")
    )
    assert len(every) == 14
    assert settler == {"Magician", "Psionic"}
    assert native == {"Academic", "Entertainer", "Transport", "Underworld", "Psionic", "Technical"}


def test_an_excluded_family_is_rolled_again():
    assert live(FANTASY, faces={"family.1": [70], "family.2": [1]}).result.sheet.family == "Academic"


@pytest.mark.parametrize(
    ("setting", "people", "modifiers"),
    [
        ("science-fiction", "korrath", [13, 5, 11, 7, 6]),
        ("cyberpunk", "low-gravity", [7, 9, 7, 8, 8]),
        ("fantasy", "human", [8] * 5),
    ],
)
def test_a_stat_is_2d6_plus_its_average_less_seven(setting, people, modifiers):
    rolls = live(GAME.rulebook(setting), {"people": people}).rolls
    assert [rolls[key].dice for key in STATS] == [f"2d6+{each}" for each in modifiers]


def test_the_finer_stats_of_a_low_gravity_birth_are_the_books():
    faces = {"stat.might": [3, 4], "stat.height": [3, 4], "stat.build": [3, 4]}
    life = live(GAME.rulebook("cyberpunk", {"finer-stats": True}), {"people": "low-gravity"}, faces)
    finer = ("might", "height", "build", "stamina", "agility", "coordination.rest", "constitution.rest")
    assert [life.rolls[f"stat.{each}"].dice for each in finer] == [f"2d6+{each}" for each in (6, 11, 5, 6, 10, 8, 8)]
    assert life.result.sheet.stats.strength == 14


@pytest.mark.parametrize(
    ("setting", "status", "ageing", "parents", "leaving", "literacy"),
    [
        ("fantasy", 50, 35, "d100+10", "1d6+15", 0),
        ("wild-west", 1, 30, "d100+15", "1d6+12", 40),
        ("wild-west", 60, 30, "d100+15", "1d6+12", 20),
        ("wild-west", 100, 30, "d100+15", "1d6+12", 0),
        ("victorian", 10, 35, "d100+10", "1d6+15", 50),
        ("victorian", 80, 35, "d100+10", "1d6+8", 0),
        ("victorian", 60, 25, "d100+20", "1d6+8", 0),
        ("contemporary", 50, 45, "d100", "1d6+15", 60),
        ("cyberpunk", 50, 55, "d100-10", "1d6+15", 60),
        ("science-fiction", 50, 85, "d100-40", "1d6+15", 60),
    ],
)
def test_upbringing_follows_background_and_status(setting, status, ageing, parents, leaving, literacy):
    book = GAME.rulebook(setting)
    faces = {"status": [status], "stat.intellect": [1, 1], "childhood": [1], "leaving": [6]}
    life = live(book, {"people": book[PEOPLES].rows[0].id}, faces)
    school = next(step.prompt for step in life.steps if step.prompt.key == "schooling")
    assert (life.result.sheet.ageing_from, life.rolls["parent.mother"].dice, life.rolls["leaving"].dice) == (
        ageing,
        parents,
        leaving,
    )
    assert next(slot.detail for slot in school.slots if slot.id == "literacy") == f"Now {literacy + 10}%"


def test_a_victorian_child_may_go_to_work_with_no_schooling():
    assert (
        "You go to work at 9, with no schooling at all."
        in live(LONDON, {"status.chosen": "pauper"}, {"leaving": [1]}).tells
    )


@pytest.mark.parametrize(("status", "targets"), [("gentry", [55, 45, 35]), ("servant", [95, 65, 35])])
def test_victorian_gentry_start_at_rank_two_and_others_are_held_back_from_rank_three(status, targets):
    answers = {"status.chosen": status, "term.1.career": "clerk", "term.1.next": "stay", "term.2.next": "stay"}
    keys = [f"term.{term}.promotion" for term in (1, 2, 3)]
    life = live(LONDON, answers, {"stat.intellect": [3, 4], **{key: [1] for key in keys}})
    assert [life.rolls[key].target for key in keys] == [f"{each} or less" for each in targets]


def test_the_gm_sets_the_lifespans_of_elves_and_dwarves():
    mortal = GAME.rulebook("fantasy", {"lifespan-elf": 500})
    lives = [live(book, {"people": people}) for book, people in ((FANTASY, "elf"), (FANTASY, "dwarf"), (mortal, "elf"))]
    assert [life.result.sheet.ageing_from for life in lives] == [0, 215, 465]


def test_options_belong_to_their_background():
    def names(book):
        return {option.name for option in GAME.options_for(book)}

    assert "steampunk" in names(LONDON) - names(WEST)
    assert "hazard-pay" in names(WEST) - names(LONDON)


def test_steampunk_opens_skills_and_wares():
    def on_offer(book):
        return {entry.id for entry in GAME.stock(book, "skills")} | {ware.item.id for ware in GAME.wares(book)}

    assert on_offer(GAME.rulebook("victorian", {"steampunk": True})) - on_offer(LONDON) >= {
        "computing",
        "steam-harness",
    }


def test_a_short_lived_people_can_die_before_play():
    span = FANTASY[LIFESPANS].rows[0].model_copy(update={"ageing_from": 1})
    answers = {"people": "human", "term.1.next": "stay"}
    life = live(altered(FANTASY, LIFESPANS, [span]), answers, {"leaving": [6], "ageing.26": [100]})
    assert isinstance(life.result, Lost)


def test_the_plain_world_to_design_from_makes_characters():
    book = GAME.rulebook("fantasy", replaced={table.slug: table.default for table in TABLES})
    assert (book.faults(), GAME.obstacles(book)) == ({}, [])
    assert GAME.currency(book).show(generate(book, SeededDice(1)).sheet.money).endswith(" coins")


def test_a_background_with_no_professions_left_is_refused_with_the_reason():
    everything = Limit(
        id="all", name="All", peoples=("elf",), professions=tuple(row.id for row in FANTASY[PROFESSIONS])
    )
    with pytest.raises(Refusal, match="No professions are left for Elf characters"):
        live(altered(FANTASY, LIMITS, [everything]))


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"worth": 12}, "The Gold Piece (100) does not divide into the Silver Piece (12)."),
        ({"sign": "g"}, "The Silver Piece has the same sign as the Gold Piece."),
    ],
)
def test_coins_that_cannot_work_are_refused_with_the_reason(change, reason):
    gold, silver, copper = FANTASY[COINS]
    assert GAME.obstacles(altered(FANTASY, COINS, [gold, silver.model_copy(update=change), copper])) == [reason]


def test_an_excluded_skill_added_by_hand_gets_a_note():
    sheet = person(FANTASY, skills={"computing": 40})
    assert GAME.broken_rules(FANTASY, sheet) == ["This background excludes the skill Computing."]


def test_skin_can_be_chosen_while_eyes_and_hair_are_rolled():
    answers, faces = {"looks": "skin", "looks.skin.chosen": "Sunburnt"}, {"looks.eyes": [7], "looks.hair": [9]}
    looks = live(GAME.rulebook("wild-west"), answers, faces).result.sheet.looks
    assert (looks.skin, looks.eyes, looks.hair) == ("Sunburnt", "Green", "Red")


def test_the_wizard_sells_programs():
    sheet = live(GAME.rulebook("cyberpunk"), {"shopping.1": "program-sleaze-50"}).result.sheet
    assert "Sleaze 50" in [item.name for item in sheet.gear]
