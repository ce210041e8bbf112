from dataclasses import replace
from typing import Any

from django import forms

from campaigns.core.campaigns import LONGEST_NAME, Campaign
from campaigns.lifecycle.preferences import option_field, preferences_of
from foundation.web.forms import InputsForm, LineField, ProseField
from foundation.web.revisions import RevisingForm
from rules.game import Game
from rules.games import game_named, games
from rules.worlds import BLANK


class NewCampaignForm(forms.Form):
    name = LineField(
        label="Name",
        max_length=LONGEST_NAME,
        help_text="You can change it later.",
        widget=forms.TextInput({"autofocus": True, "autocomplete": "off"}),
    )
    game = forms.TypedChoiceField(
        choices=lambda: [(slug, game.title) for slug, game in games().items()],
        coerce=game_named,
        initial=lambda: next(iter(games())),
        error_messages={"required": "Choose a game.", "invalid_choice": "Choose one of these games."},
    )
    design = forms.BooleanField(required=False)

    def __init__(self, data: Any = None) -> None:
        super().__init__(data)
        for game in games().values():
            choices = [(setting.id, setting.label) for setting in game.starting_points]
            first = game.rulebook().setting
            self.fields[_setting_field(game)] = forms.ChoiceField(choices=choices, initial=first, required=False)

    def games_with_settings(self) -> list[tuple[Game[Any], forms.BoundField]]:
        return [(game, self[_setting_field(game)]) for game in games().values()]

    @property
    def setting(self) -> str:
        return str(self.cleaned_data[_setting_field(self.cleaned_data["game"])])

    @property
    def designing(self) -> bool:
        wanted = self.cleaned_data["design"] or self.setting == BLANK.id
        return bool(wanted and self.cleaned_data["game"].template)


def _setting_field(game: Game[Any]) -> str:
    return f"setting_{game.slug}"


class SettingsForm(InputsForm, RevisingForm):
    name = LineField(max_length=LONGEST_NAME)
    blurb = ProseField(
        label="What it is about",
        max_length=2000,
        required=False,
        help_text="Shown on the front page, and to anyone who opens an invitation link.",
    )
    allows_real_dice = forms.BooleanField(
        label="Allow real dice",
        required=False,
        help_text="Players may type in what they rolled on their own dice. The log marks those rolls.",
    )
    applies_damage = forms.BooleanField(
        label="Apply damage automatically",
        required=False,
        help_text="Otherwise a hit waits in the log until a GM applies it.",
    )

    def __init__(self, campaign: Campaign, data: Any = None) -> None:
        offered = campaign.game.options_for(campaign.rulebook)
        self.options = [replace(option, name=option_field(option.name)) for option in offered]
        super().__init__(self.options, data, initial=preferences_of(campaign))

    def option_fields(self) -> list[forms.BoundField]:
        return [self[option.name] for option in self.options]


class DeletionForm(forms.Form):
    confirmation = LineField(
        label="Type the campaign’s name to confirm",
        max_length=2 * LONGEST_NAME,
        widget=forms.TextInput({"autocomplete": "off"}),
    )
