from collections.abc import Iterable

from django.db.models import QuerySet
from django.http import Http404

from campaigns.core.campaigns import Campaign
from campaigns.core.members import Member
from campaigns.prepared import Prepared
from characters.core.models import Character
from play.state.fights import Fight
from play.state.scenes import Scene, Token
from play.state.sight import Sight, choose_fight
from rules.geometry import Point


def find_scene(member: Member, uid: str) -> Scene:
    """To a player, a scene that is not showing does not exist."""
    for scene in _with_uid(member.campaign_id, uid):
        if scene.showing or member.is_gm:
            scene.campaign = member.campaign
            return scene
    raise Http404


def showing_scene(campaign: Campaign, running: Fight | None) -> Scene | None:
    for scene in _showing_in(campaign.pk):
        scene.campaign = campaign
        scene.sight = Sight(scene, choose_fight(scene, running))
        return scene
    return None


def token_of(scene: Scene, character: Character) -> Token:
    """Unsaved, if the character has never been on the scene."""
    token = next(iter(_tokens(scene.pk, character.pk)), None) or Token(campaign=scene.campaign)
    token.scene, token.character = scene, character
    return token


def places_on(scene: Scene) -> dict[int, Point]:
    """By each character's primary key, secrets included."""
    return {token.character_id: scene.stand(token.at) for token in scene.tokens.all() if token.at}


def cast_of(scene: Scene, party: Iterable[Character] | None = None) -> list[Character]:
    """Everyone who has a token, secrets included. Whoever has read the party already can pass it, among others."""
    fight = scene.sight.fight
    party = scene.campaign.character_set.party() if party is None else party
    cast = {each.pk: each for each in (*party, *(fight.characters.values() if fight else ()))}
    return [cast[pk] for pk in sorted(cast) if scene.sight.has(cast[pk])]


@Prepared
def _with_uid(campaign: int, uid: str) -> QuerySet[Scene]:
    return Scene.objects.filter(campaign=campaign, uid=uid).order_by()


@Prepared
def _showing_in(campaign: int) -> QuerySet[Scene]:
    return Scene.objects.filter(campaign=campaign, showing=True).order_by()


@Prepared
def _tokens(scene: int, character: int) -> QuerySet[Token]:
    return Token.objects.filter(scene=scene, character=character)
