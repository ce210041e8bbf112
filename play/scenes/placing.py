"""Puts tokens in their places, within someone else's action."""

from campaigns.log.journal import Journal
from characters.models import Character
from play.encounters.fights import Fight
from play.scenes.finding import places_on, showing_scene, token_of
from play.scenes.models import Scene
from rules.geometry import Point


def put(journal: Journal, scene: Scene, character: Character, at: Point | None) -> None:
    token = token_of(scene, character)
    if token.pk is None:
        token.save()
    with journal.editing(token) as place:
        place.at = at


def drift(journal: Journal, fight: Fight, characters: list[Character]) -> None:
    """At the top of a round. A token stops at the edge of the board."""
    book = journal.campaign.rulebook
    courses = [(each, course) for each in characters if (course := fight.combat.drift(book, each.sheet))]
    if not courses or (scene := showing_scene(journal.campaign, fight)) is None:
        return
    places = places_on(scene)
    for character, course in courses:
        if start := places.get(character.pk):
            put(journal, scene, character, scene.settle(scene.layout.grid.follow(start, course)))
