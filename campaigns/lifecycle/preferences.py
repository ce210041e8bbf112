"""The campaign settings that a GM can change, as the flat fields of their form."""

from typing import Any

from campaigns.core.campaigns import Campaign
from foundation.web.revisions import Fields

OWN = ("name", "blurb", "allows_real_dice", "applies_damage")


def option_field(name: str) -> str:
    """Prefixed, since a game may have an option called "name"."""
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
