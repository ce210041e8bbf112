from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import product
from math import sqrt

import pytest

from rules.dice import Scripted, SeededDice
from rules.games import game_named
from rules.games.twurps.props.star_system.drawing import chart
from rules.games.twurps.props.star_system.generator import Generator
from rules.games.twurps.props.star_system.sheet import Planet, Star, StarSystem, World
from rules.games.twurps.props.star_system.survey import survey
from rules.inputs import Values
from rules.props import Named, Onlooker, Work

BOOK = game_named("twurps").rulebook("science-fiction")
KIND = BOOK.game.prop_kind("star-system")
EXAMPLE = (
    *(6, 6, 5, 1, 40, 3, 3),  # 12 neighbours, the nearest at 6; one star, type M; 4 planets
    *(5, 50, 3, 4),  # I: a gas giant, stable, with five rolls for moons
    *(3, 2, 2, 3, 3, 90, 6, 4),  # a small moon: 2,000 km, 0.2 G, 40% oceans, thin nitrogen/methane
    *(1, 2),  # a ring and a planetoid
    *(5, 4, 1, 3, 4, 90, 1, 5),  # a large moon: 13,000 km, 1 G, 50% oceans, low-lying chlorine/ammonia
    *(5, 7, 2, 3, 3, 25, 3, 5),  # a large moon: 16,000 km, 2 G, 40% oceans, volcanic, high-altitude
    *(2, 50, 6, 2, 5, 5, 90, 5, 2, 2, 1),  # II: medium, 9,000 km, 0.5 G, 80% oceans, low-lying helium/oxygen, a ring
    *(1, 50, 3, 2, 1, 1, 90, 5, 1),  # III: small, 3,000 km, 0.2 G, airless, no moons
    *(6, 11, 1, 1),  # IV: a gas giant, stable, no moons
)
EARTH = {"type": "large", "diameter": 13000, "gravity": 10, "oceans": 70, "pressure": "standard"}


def example():
    dice = Scripted(*EXAMPLE)
    system = Generator(BOOK, dice).system()
    assert dice.unused == ()
    return Named("Ex", system)


def use(prop, tool, subject="", dice=None, **values):
    tool = KIND.tool(tool)
    values = Values.of(tool.inputs(BOOK, prop.sheet, subject), values)
    return tool.use(Work(BOOK, prop, dice or SeededDice(1), subject, values))


def test_the_books_example_comes_from_its_dice():
    assert KIND.as_text(BOOK, example()).splitlines() == [
        "12 stars within 10 light years; the nearest is 6 light years away.",
        "Ex: Red main-sequence star, type M.",
        "Ex I: Metallic gas giant, rings, stable orbit, inner system.",
        "  Ex I-A: Large terrestrial world, 16,000 km, 2 G, high-altitude chlorine/ammonia atmosphere, "
        "40% liquid methane, volcanic. May have native life.",
        "  Ex I-B: Large terrestrial world, 13,000 km, 1 G, low-lying chlorine/ammonia atmosphere, "
        "50% liquid methane. May have native life.",
        "  Ex I-C: Small terrestrial world, 2,000 km, 0.2 G, thin nitrogen/methane atmosphere, "
        "40% liquid methane. May have native life.",
        "  Ex I-D: Planetoid, under 1,000 km.",
        "Ex II: Medium terrestrial world, 9,000 km, 0.5 G, low-lying helium/oxygen atmosphere, 80% water or ice, "
        "rings, stable orbit, inner system. Can support humans, and may have native life.",
        "Ex III: Small terrestrial world, 3,000 km, 0.2 G, no atmosphere, no oceans, stable orbit, outer system.",
        "Ex IV: Hydrogen gas giant, stable orbit, outer system.",
    ]


def test_in_the_example_four_worlds_may_have_life_and_one_suits_humans():
    read = survey(BOOK, example())
    assert [world.designation for world in read.living] == ["I-A", "I-B", "I-C", "II"]
    assert [world.designation for world in read.habitable] == ["II"]


@pytest.mark.parametrize(
    ("star", "facts", "native", "human"),
    [
        ("g", {}, True, True),
        ("m", {"air": "helium-oxygen", "pressure": "high-altitude"}, True, True),
        ("red-dwarf", {}, False, False),
        ("giant", {"volcanic": True}, True, False),
        ("g", {"eccentric": True}, True, False),
        ("g", {"oceans": 0, "volcanic": True}, False, False),
        ("g", {"pressure": "thick"}, True, False),
        ("g", {"pressure": "thin"}, True, False),
        ("g", {"pressure": "none"}, True, False),
        ("g", {"air": "carbon-dioxide"}, True, False),
        ("g", {"type": "gas-giant"}, False, False),
    ],
)
def test_life_needs_what_the_book_says(star, facts, native, human):
    planet = Planet(id="p", **EARTH | {"air": "nitrogen-oxygen"} | facts)
    read = survey(BOOK, Named("Sol", StarSystem(stars=[Star(id="s", type=star)], planets=[planet]))).planets[0]
    assert (read.native_life, read.human_life) == (native, human)


def test_a_moon_takes_its_planets_zone_and_orbit_and_five_of_nine_planets_are_inner():
    moon = World(id="moon", air="nitrogen-oxygen", **EARTH)
    planets = [Planet(id=f"p{n}", type="gas-giant", eccentric=n == 0, moons=[moon]) for n in range(9)]
    read = survey(BOOK, Named("Sol", StarSystem(stars=[Star(id="s")], planets=planets)))
    assert [world.designation for world in read.habitable] == ["II-A", "III-A", "IV-A", "V-A"]


def test_stars_are_named_from_the_largest_unless_they_have_names():
    stars = [Star(id="a", type="neutron"), Star(id="b", type="k", name="Ember"), Star(id="c", type="giant")]
    read = survey(BOOK, Named("Vega", StarSystem(stars=stars)))
    assert [(each.star.id, each.name) for each in read.stars] == [
        ("c", "Vega Alpha"),
        ("b", "Ember"),
        ("a", "Vega Gamma"),
    ]


def test_a_system_may_have_no_planets():
    system = Generator(BOOK, Scripted(1, 1, 1, 1, 100, 1, 1)).system()
    assert KIND.as_text(BOOK, Named("Void", system)).endswith("Void: Black hole or wormhole.\nNo planets.")


def test_rolling_one_planet_again_keeps_its_name_and_leaves_the_rest_alone():
    prop = example()
    prop.sheet.planets[1].name = "Haven"
    before = prop.sheet.model_copy(deep=True)
    assert use(prop, "roll", "planet-2", Scripted(4, 1)) == "Rolled Haven again"
    haven = prop.sheet.planets.pop(1)
    assert (haven.name, haven.type, haven.eccentric, haven.rings) == ("Haven", "belt", True, False)
    assert prop.sheet.planets == before.planets[:1] + before.planets[2:]


def test_kept_planets_outlast_rolling_the_whole_system_again():
    for seed in range(20):
        prop = example()
        kept = prop.sheet.planets[1]
        kept.kept = True
        use(prop, "roll-system", dice=SeededDice(seed))
        assert kept in prop.sheet.planets[:2]
        assert len({world.id for world in prop.sheet.worlds}) == len(prop.sheet.worlds)


def test_a_belt_can_be_given_small_worlds():
    prop = Named("Sol", StarSystem(planets=[Planet(id="belt", type="belt")]))
    use(prop, "add-moon", "belt")
    assert [moon.type for moon in prop.sheet.planets[0].moons] == ["small"]


def test_a_hand_edit_that_leaves_a_world_without_a_surface_gets_a_note():
    prop = example()
    prop.sheet.planets[3].type = prop.sheet.planets[2].type
    assert KIND.faults(BOOK, prop) == ["Ex IV needs a diameter and a gravity. Write them in, or roll its surface."]
    use(prop, "roll-surface", "planet-4")
    assert KIND.faults(BOOK, prop) == []


def test_players_get_the_notes_of_worlds_but_not_their_secrets():
    system = example().sheet
    for world in system.worlds:
        world.note, world.secret = "Charted", "Pirates"
    seen = KIND.seen_by(system, Onlooker()).model_dump_json()
    assert ("Charted" in seen, "Pirates" in seen) == (True, False)


@cache
def many():
    generator = Generator(BOOK, SeededDice("frequencies"))
    return [generator.system() for _ in range(1500)]


@pytest.mark.parametrize("wide", [True, False])
def test_every_world_is_on_the_chart_in_a_place_of_its_own(wide):
    for system in many()[:100]:
        drawn = chart(survey(BOOK, Named("Any", system)), wide=wide)
        worlds = [world for orbit in drawn.orbits for world in (orbit.planet, *orbit.moons)]
        assert len({(world.x, world.y) for world in worlds}) == len(system.worlds)
        assert all(
            world.x + world.radius < drawn.size[0] and world.y + world.radius < drawn.size[1] for world in worlds
        )


def exact(outcome, *sides):
    """By plain enumeration, so that it owes nothing to the tables or the dice engine."""
    throws = list(product(*(range(1, each + 1) for each in sides)))
    return {
        result: Fraction(count, len(throws)) for result, count in Counter(outcome(*each) for each in throws).items()
    }


def percent(**shares):
    return {name.replace("_", "-"): Fraction(share, 100) for name, share in shares.items()}


def planets(*types, stars=None):
    systems = [system for system in many() if stars in (None, len(system.stars))]
    return [planet for system in systems for planet in system.planets if not types or planet.type in types]


def worlds(*types):
    return [world for system in many() for world in system.worlds if world.type in types]


def pressure(modifier):
    names = ["none", "thin", "low-lying", "standard", "high-altitude", "thick"]
    return exact(lambda die: names[min(max(die + modifier, 1), 6) - 1], 6)


LAND = ("small", "medium", "large")
AIRS = [
    "carbon-dioxide",
    "helium-oxygen",
    "nitrogen-oxygen",
    "nitrogen-methane",
    "chlorine-ammonia",
    "hydrogen-ammonia",
]
FREQUENCIES = {
    "neighbours": (lambda: [each.neighbours for each in many()], exact(lambda a, b: a + b, 6, 6)),
    "nearest": (lambda: [each.nearest for each in many()], exact(lambda a: a + 1, 6)),
    "stars": (lambda: [len(each.stars) for each in many()], exact(lambda a: 1 + (a > 7) + (a > 9), 10)),
    "star types": (
        lambda: [star.type for each in many() for star in each.stars],
        percent(giant=10, f=2, g=8, k=15, m=18, red_dwarf=40, white_dwarf=5, neutron=1, black_hole=1),
    ),
    "planets": (lambda: [len(each.planets) for each in many()], exact(lambda a, b: a + b - 2, 6, 6)),
    "planet types": (
        lambda: [each.type for each in planets()],
        exact(lambda a: [*LAND, "belt", "gas-giant", "gas-giant"][a - 1], 6),
    ),
    **{
        f"orbits of {stars}": (
            lambda stars=stars: [each.eccentric for each in planets(stars=stars)],
            {True: Fraction(share, 100), False: Fraction(100 - share, 100)},
        )
        for stars, share in ((1, 10), (2, 60), (3, 90))
    },
    "small diameters": (lambda: [each.diameter for each in worlds("small")], exact(lambda a: a * 1000, 3)),
    "medium diameters": (lambda: [each.diameter for each in worlds("medium")], exact(lambda a: (a + 3) * 1000, 6)),
    "large diameters": (lambda: [each.diameter for each in worlds("large")], exact(lambda a: (a + 9) * 1000, 10)),
    "small gravity": (lambda: [each.gravity for each in worlds("small")], exact(lambda a: a, 3)),
    "medium gravity": (lambda: [each.gravity for each in worlds("medium")], exact(lambda a: a + 3, 6)),
    "large gravity": (lambda: [each.gravity for each in worlds("large")], exact(lambda a: a * 10, 3)),
    "oceans": (lambda: [each.oceans for each in worlds(*LAND)], exact(lambda a, b: (a + b - 2) * 10, 6, 6)),
    "volcanoes": (lambda: [each.volcanic for each in worlds(*LAND)], exact(lambda a: a == 1, 4)),
    **{
        f"{size} pressure": (lambda size=size: [each.pressure for each in worlds(size)], pressure(modifier))
        for size, modifier in zip(LAND, (-4, -2, 2), strict=True)
    },
    "air": (lambda: [each.air for each in worlds(*LAND) if each.pressure != "none"], exact(lambda a: AIRS[a - 1], 6)),
    "moons and rings of worlds": (
        lambda: [(len(each.moons), each.rings) for each in planets(*LAND)],
        exact(lambda count, *types: (sum(t > 1 for t in types[: count - 1]), 1 in types[: count - 1]), 3, 3, 3),
    ),
    "moons of giants": (
        lambda: [moon.type for each in planets("gas-giant") for moon in each.moons],
        exact(lambda a: ["planetoid", *LAND][a - 1], 4),
    ),
    "bare giants": (
        lambda: [not (each.moons or each.rings) for each in planets("gas-giant")],
        exact(lambda a, b: a + b == 2, 6, 6),
    ),
}


@pytest.mark.parametrize("what", FREQUENCIES)
def test_frequencies_are_within_four_standard_errors_of_the_exact_odds(what):
    sample, odds = FREQUENCIES[what]
    seen = Counter(sample())
    assert seen.keys() == odds.keys()
    for result, chance in odds.items():
        assert abs(seen[result] / seen.total() - chance) <= 4 * sqrt(chance * (1 - chance) / seen.total()), result
