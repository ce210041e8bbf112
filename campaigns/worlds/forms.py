from typing import Any

from django import forms

from campaigns.core.campaigns import LONGEST_WORLD_NAME, Campaign
from campaigns.core.members import Member
from campaigns.worlds.sources import Source, other_worlds
from foundation.web.forms import LineField
from rules.worlds import BLANK


class IdentityForm(forms.Form):
    name = LineField(label="Name of the world", max_length=LONGEST_WORLD_NAME)
    look = forms.ChoiceField(error_messages={"required": "Choose a look.", "invalid_choice": "Choose one of these."})

    def __init__(self, campaign: Campaign, name: str, data: Any = None) -> None:
        super().__init__(data, initial={"name": name, "look": campaign.appearance})
        self.looks = [*((each.id, each.label) for each in campaign.game.settings), (BLANK.id, "Plain")]
        self.fields["look"].choices = self.looks  # type: ignore[attr-defined]


class CopyForm(forms.Form):
    def __init__(self, gm: Member, data: Any = None) -> None:
        super().__init__(data)
        self.game, self.others = gm.campaign.game, other_worlds(gm)
        self.settings = {each.id: each.label for each in self.game.starting_points}
        worlds = {name: f"{each.setting_label}, from {each.name}" for name, each in self.others.items()}
        choices = {"Settings": self.settings, "Your other campaigns": worlds} if worlds else self.settings
        self.fields["setting"] = forms.ChoiceField(label="Start from", choices=choices, initial=gm.campaign.setting)

    def clean_setting(self) -> Source:
        chosen = self.cleaned_data["setting"]
        if other := self.others.get(chosen):
            return Source(other.setting_label, other.rulebook, other.look, other.options)
        return Source(self.settings[chosen], self.game.rulebook(chosen))
