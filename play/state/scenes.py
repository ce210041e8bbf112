from django.db import models
from django.urls import reverse
from django.utils.functional import cached_property

from campaigns.core.campaigns import CampaignRow
from campaigns.log.journal import Journal
from campaigns.log.journaled import Journaled
from campaigns.log.topics import Topic
from characters.core.models import Character
from play.state.scene_layouts import SceneLayout, TokenPosition
from rules.geometry import Point


class Scene(CampaignRow, Journaled[SceneLayout]):
    showing = models.BooleanField(default=False)
    picture = models.CharField(max_length=40, blank=True)  # the name of an upload; a blank board has none
    width = models.PositiveIntegerField()
    height = models.PositiveIntegerField()
    stored_layout = models.JSONField()

    derived = ("layout",)

    class Meta(CampaignRow.Meta):
        ordering = ["-pk"]
        constraints = [
            *CampaignRow.Meta.constraints,
            models.UniqueConstraint(fields=["campaign"], condition=models.Q(showing=True), name="one_scene_at_a_time"),
        ]

    def get_absolute_url(self) -> str:
        return reverse("scene", args=[self.campaign.slug, self.uid])

    @cached_property
    def layout(self) -> SceneLayout:
        """For reading. Change it through a journal."""
        return self.document()

    def holds(self, point: Point) -> bool:
        return 0 <= point.x < self.width and 0 <= point.y < self.height

    def settle(self, point: Point) -> Point:
        """The centre of the nearest cell, kept on the board where the edge cuts that cell."""
        return self._within(self.layout.grid.snap(self._within(point)))

    def stand(self, point: Point) -> Point:
        """Where a token is shown: snapped to its cell, unless that would move it out from under the cover."""
        settled = self.settle(point)
        return point if self.layout.covers(point) and not self.layout.covers(settled) else settled

    def _within(self, point: Point) -> Point:
        return Point(min(max(point.x, 0), self.width - 1), min(max(point.y, 0), self.height - 1))

    def document(self) -> SceneLayout:
        return SceneLayout.model_validate(self.stored_layout)

    def adopt(self, document: SceneLayout) -> None:
        self.layout, self.stored_layout = document, document.model_dump(mode="json")

    def announce(self, journal: Journal, before: SceneLayout, after: SceneLayout) -> None:
        journal.refresh(Topic.SCENE, public=self.showing and before.for_players() != after.for_players())


class Token(CampaignRow, Journaled[TokenPosition]):
    """Made when a character is first put on a scene. Its place is settled when read, since the grid may change."""

    scene = models.ForeignKey(Scene, on_delete=models.CASCADE, related_name="tokens", db_index=False)
    character = models.ForeignKey(Character, on_delete=models.CASCADE, related_name="+")
    x = models.PositiveIntegerField(null=True)
    y = models.PositiveIntegerField(null=True)

    saved_in_bulk = True

    class Meta(CampaignRow.Meta):
        constraints = [
            *CampaignRow.Meta.constraints,
            models.UniqueConstraint(fields=["scene", "character"], name="one_token_each"),
        ]

    @property
    def at(self) -> Point | None:
        return None if self.x is None or self.y is None else Point(self.x, self.y)

    def document(self) -> TokenPosition:
        return TokenPosition(at=self.at)

    def adopt(self, document: TokenPosition) -> None:
        self.x, self.y = document.at or (None, None)
