from django.db import models

from campaigns.core.campaigns import CampaignRow
from characters.core.models import Character
from foundation.ids import IdField
from lore.wiki.models import Page
from play.state.props import Prop
from rules.tables import LONGEST_ID


class PageOrigin(CampaignRow):
    """What a page was made from: a prop, or somebody that a character's sheet names."""

    page = models.OneToOneField(Page, on_delete=models.CASCADE, related_name="origin")
    prop = models.ForeignKey(Prop, null=True, on_delete=models.CASCADE, related_name="+")
    character = models.ForeignKey(Character, null=True, on_delete=models.CASCADE, related_name="+")
    acquaintance = IdField(max_length=LONGEST_ID, blank=True)  # its id on that sheet
