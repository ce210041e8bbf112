"""A small computer system, a runner to break into it, and a campaign to hold them."""

from campaigns.models import Campaign
from play.models import Prop
from rules.games.twurps.props.computer_system.sheet import Component, System
from rules.games.twurps.sheet import Person, Skill
from rules.sheets import Item


def bank(**changes):
    """Kiosk - Front desk - OMS (Black ICE 70) - Treasury (ICE 47) - Slush fund, and Cameras off the Front desk.

    Each keyword is the id of a component, with changes to it.
    """
    system = System()
    for component_id, name, component_type, host, facts in [
        ("qoms", "Overseer", "oms", "", {"ice": "black", "ice_skill": 70}),
        ("qdesk", "Front desk", "subsystem", "", {"contents": "The visitors’ book"}),
        ("qtreasury", "Treasury", "subsystem", "", {"ice": "ice", "ice_skill": 47, "looks": "A brass vault"}),
        ("qkiosk", "Kiosk", "port", "qdesk", {"entrance": True, "secret": "It is a honeypot"}),
        ("qcameras", "Cameras", "slave", "qdesk", {}),
        ("qslush", "Slush fund", "database", "qtreasury", {"contents": "Bribes to the mayor"}),
    ]:
        facts = {"type": component_type} | facts | changes.get(component_id, {})
        component = Component(id=component_id, name=name, **facts)
        system.install(component, next((each for each in system.components if each.id == host), None))
    return system


def hacker(computing=60, *gear, **facts):
    items = [Item(id="vr-rig", name="Personal VR rig"), *(Item(id=f"g{n}", name=name) for n, name in enumerate(gear))]
    return Person(skills=[Skill(id="computing", name="Computing", score=computing)], gear=items, **facts)


def switch_game(campaign, game, setting=""):
    Campaign.objects.filter(pk=campaign.pk).update(game_slug=game, setting=setting)
    campaign.game_slug, campaign.setting = game, setting
    vars(campaign).pop("rulebook", None)
    return campaign


def make_prop(campaign, sheet, kind="computer-system", name="First Mutual", shown="table", **fields):
    return Prop.objects.create(
        campaign=campaign, kind_slug=kind, name=name, shown=shown, stored_sheet=sheet.stored(), **fields
    )
