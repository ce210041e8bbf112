"""What the GM does to a star system."""

from collections.abc import Sequence

from rules.games.twurps.props.star_system.generator import Generator
from rules.games.twurps.props.star_system.sheet import (
    MOST_MOONS,
    MOST_PLANETS,
    MOST_STARS,
    Planet,
    Star,
    StarSystem,
    World,
    WorldType,
)
from rules.games.twurps.props.star_system.survey import survey
from rules.inputs import Input, Number, Option, Pick
from rules.props import Tool, Work, part_of, require_room
from rules.refusal import Refusal
from rules.rulebook import Rulebook
from rules.sheets import find, free_id

ROLLED = "rolled"


def _generator(work: Work[StarSystem]) -> Generator:
    return Generator(work.book, work.dice)


def _name_of(work: Work[StarSystem], body_id: str) -> str:
    read = survey(work.book, work.prop)
    names = {each.star.id: each.name for each in read.stars} | {each.world.id: each.name for each in read.worlds}
    if body_id not in names:
        raise Refusal("That part has been removed since.")
    return names[body_id]


def _planet_of(system: StarSystem, moon_id: str) -> Planet:
    return next(planet for planet in system.planets if find(planet.moons, moon_id))


def _become(world: World, rolled: World) -> None:
    """Copies in the rolled figures, keeping the name and notes that the GM wrote."""
    for field in type(rolled).model_fields.keys() - {"id", "name", "note", "secret", "kept", "moons"}:
        setattr(world, field, getattr(rolled, field))


def _adopt_moons(planet: Planet, moons: Sequence[World]) -> None:
    planet.moons = []
    for moon in moons:
        planet.moons.append(moon.model_copy(update={"id": free_id(planet.moons, f"{planet.id}-moon")}))


def _type_input(types: Sequence[WorldType]) -> Pick:
    options = [Option(each, each.name.replace("_", " ").capitalize()) for each in types]
    return Pick("type", "Type", [Option(ROLLED, "Roll for it"), *options], default=ROLLED)


def _chosen_type(work: Work[StarSystem]) -> WorldType | None:
    chosen = work.values.text("type")
    return None if chosen == ROLLED else WorldType(chosen)


class RollSystem(Tool[StarSystem]):
    slug = "roll-system"
    title = "Roll the whole system again"

    def use(self, work: Work[StarSystem]) -> str:
        system, rolled = work.prop.sheet, _generator(work).system()
        kept = [(place, planet) for place, planet in enumerate(system.planets) if planet.kept]
        system.neighbours, system.nearest, system.stars = rolled.neighbours, rolled.nearest, rolled.stars
        system.planets = [planet for _, planet in kept]
        for planet in rolled.planets[len(kept) :]:
            planet.id = free_id(system.planets, "planet")
            _adopt_moons(planet, planet.moons)
            system.planets.append(planet)
        del system.planets[: len(kept)]
        for place, planet in kept:
            system.planets.insert(place, planet)
        return "Rolled the system again"


class RollNeighbourhood(Tool[StarSystem]):
    slug = "roll-neighbourhood"
    title = "Roll again"

    def use(self, work: Work[StarSystem]) -> str:
        _generator(work).roll_neighbourhood(work.prop.sheet)
        return "Rolled the neighbourhood again"


class RollBody(Tool[StarSystem]):
    slug = "roll"
    title = "Roll again"

    def use(self, work: Work[StarSystem]) -> str:
        system, name, generator = work.prop.sheet, _name_of(work, work.subject), _generator(work)
        if star := find(system.stars, work.subject):
            star.type = generator.star_type()
        elif planet := find(system.planets, work.subject):
            _become(planet, rolled := generator.planet(system))
            _adopt_moons(planet, rolled.moons)
        else:
            _become(part_of(system.worlds, work.subject), generator.moon(_planet_of(system, work.subject)))
        return f"Rolled {name} again"


class RollSurface(Tool[StarSystem]):
    slug = "roll-surface"
    title = "Roll its surface"

    def use(self, work: Work[StarSystem]) -> str:
        name = _name_of(work, work.subject)
        _generator(work).roll_surface(part_of(work.prop.sheet.worlds, work.subject))
        return f"Rolled the surface of {name}"


class RollMoons(Tool[StarSystem]):
    slug = "roll-moons"
    title = "Roll its moons"

    def use(self, work: Work[StarSystem]) -> str:
        _generator(work).roll_moons(part_of(work.prop.sheet.planets, work.subject))
        return f"Rolled the moons of {_name_of(work, work.subject)}"


class AddStar(Tool[StarSystem]):
    slug = "add-star"
    title = "Add a star"

    def use(self, work: Work[StarSystem]) -> str:
        stars = work.prop.sheet.stars
        require_room(stars, MOST_STARS, "stars")
        stars.append(Star(id=free_id(stars, "star"), type=_generator(work).star_type()))
        return "Added a star"


class AddPlanet(Tool[StarSystem]):
    slug = "add-planet"
    title = "Add a planet"
    asks = True

    def inputs(self, book: Rulebook, sheet: StarSystem, subject: str) -> Sequence[Input]:
        last = len(sheet.planets) + 1
        place = Number("place", "Orbit", help="1 is nearest the centre.", low=1, high=last, default=last)
        return _type_input(list(WorldType)[1:]), place

    def use(self, work: Work[StarSystem]) -> str:
        system = work.prop.sheet
        require_room(system.planets, MOST_PLANETS, "planets")
        planet = _generator(work).planet(system, _chosen_type(work))
        system.planets.insert(work.values.number("place") - 1, planet)
        return f"Added {_name_of(work, planet.id)}"


class AddMoon(Tool[StarSystem]):
    slug = "add-moon"
    title = "Add a moon"
    asks = True

    def inputs(self, book: Rulebook, sheet: StarSystem, subject: str) -> Sequence[Input]:
        return (_type_input(list(WorldType)[:4]),)

    def use(self, work: Work[StarSystem]) -> str:
        planet = part_of(work.prop.sheet.planets, work.subject)
        require_room(planet.moons, MOST_MOONS, "moons")
        planet.moons.append(_generator(work).moon(planet, _chosen_type(work)))
        return f"Added a moon to {_name_of(work, planet.id)}"


class RemoveBody(Tool[StarSystem]):
    slug = "remove"
    title = "Remove"

    def use(self, work: Work[StarSystem]) -> str:
        system, name = work.prop.sheet, _name_of(work, work.subject)
        system.stars = [star for star in system.stars if star.id != work.subject]
        system.planets = [planet for planet in system.planets if planet.id != work.subject]
        for planet in system.planets:
            planet.moons = [moon for moon in planet.moons if moon.id != work.subject]
        return f"Removed {name}"


TOOLS = (
    *(RollSystem(), RollNeighbourhood(), RollBody(), RollSurface(), RollMoons()),
    *(AddStar(), AddPlanet(), AddMoon(), RemoveBody()),
)
