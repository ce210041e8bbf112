"""What a GM can change about a campaign, laid out flat as its form has it."""

from typing import Any

from campaigns.core.campaigns import Campaign
from foundation.web.revisions import Fields

OWN = ("name", "blurb", "allows_real_dice", "applies_damage")


def option_field(name: str) -> str:
    """A game may call an option anything, "name" included."""
    return f"option_{name}"


def preferences_of(campaign: Campaign) -> dict[str, Any]:
    options = campaign.rulebook.options.entered
    own = {name: getattr(campaign, name) for name in OWN}
    return own | {option_field(name): value for name, value in options.items()}


def adopt(campaign: Campaign, preferences: Fields) -> None:
    for name in OWN:
        setattr(campaign, name, preferences[name])
    offered = campaign.game.options_for(campaign.rulebook)
    campaign.options = {option.name: preferences[option_field(option.name)] for option in offered}
    campaign.forget_rulebook()
