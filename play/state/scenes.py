from collections.abc import Sequence

from django.db import models
from django.urls import reverse
from django.utils.functional import cached_property

from campaigns.core.campaigns import CampaignRow
from campaigns.log.journaled import Journaled
from characters.core.models import Character
from play.state.scene_layouts import SceneLayout, TokenState
from play.state.terrain import Terrain
from rules.geometry import Point
from rules.maps import areas
from rules.sheets.edits import Edit


class Scene(CampaignRow, Journaled[SceneLayout]):
    showing = models.BooleanField(default=False)
    picture = models.CharField(max_length=40, blank=True)  # the name of an upload; a blank board has none
    width = models.PositiveIntegerField()
    height = models.PositiveIntegerField()
    stored_layout = models.JSONField()

    derived = ("layout", "terrain")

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
        return SceneLayout.model_validate(self.stored_layout | {"picture": self.picture})

    @cached_property
    def terrain(self) -> Terrain:
        return Terrain.of(self.layout, (self.width, self.height))

    def holds(self, point: Point) -> bool:
        return 0 <= point.x < self.width and 0 <= point.y < self.height

    def covers(self, point: Point) -> bool:
        """Whether the GM's fog does."""
        return bool(self.layout.patches) and areas.holds(self.terrain.fog, point)

    def walls_off(self, start: Point, end: Point) -> bool:
        """Whether a wall or a closed door is between them."""
        return self.layout.limits_sight and self.terrain.opaque.between(start, end)

    def bars(self, start: Point, end: Point) -> bool:
        """The same for a walker, whom a window stops too."""
        return self.layout.limits_sight and self.terrain.solid.between(start, end)

    def settle(self, point: Point, span: float = 1) -> Point:
        """The centre of the nearest cell, kept on the board where the edge cuts that cell."""
        return self.within(self.layout.grid.snap(self.within(point), span))

    def land(self, point: Point, span: float = 1) -> Point:
        """Where a token that is let go comes to rest: in its cell, unless that is past a wall or out of the fog."""
        point, settled = self.within(point), self.settle(point, span)
        return point if self.bars(point, settled) or (self.covers(point) and not self.covers(settled)) else settled

    def stand(self, point: Point, span: float = 1) -> Point:
        """Where a token is shown. It follows a refitted grid, but not among walls, where that changes what is seen."""
        return self.within(point) if self.layout.limits_sight else self.land(point, span)

    def within(self, point: Point) -> Point:
        return Point(min(max(point.x, 0), self.width - 1), min(max(point.y, 0), self.height - 1))

    def document(self) -> SceneLayout:
        """The entries of its lists are frozen, so copies share them. A thousand walls are slow to read again."""
        return self.layout.model_copy(update={name: [*each] for name, each in self.layout if isinstance(each, list)})

    def adopt(self, document: SceneLayout) -> None:
        self.layout, self.picture = document, document.picture
        self.stored_layout = document.model_dump(mode="json", exclude={"picture"})
        vars(self).pop("terrain", None)

    def require_possible(self, before: SceneLayout, after: SceneLayout, made: Sequence[Edit]) -> None:
        if before.walls != after.walls:
            after.require_workable()


class Token(CampaignRow, Journaled[TokenState]):
    """Made when a character is first put on a scene. One without a character is a thing, such as a crate."""

    scene = models.ForeignKey(Scene, on_delete=models.CASCADE, related_name="tokens", db_index=False)
    character = models.ForeignKey(Character, null=True, on_delete=models.CASCADE, related_name="+")
    x = models.PositiveIntegerField(null=True)
    y = models.PositiveIntegerField(null=True)
    size = models.FloatField(default=1)
    stays = models.BooleanField(default=False)
    hidden = models.BooleanField(default=False)
    light = models.FloatField(default=0)
    sees = models.BooleanField(default=False)
    name = models.CharField(max_length=300, blank=True)
    art = models.CharField(max_length=40, blank=True)

    saved_in_bulk = True

    class Meta(CampaignRow.Meta):
        constraints = [
            *CampaignRow.Meta.constraints,
            models.UniqueConstraint(fields=["scene", "character"], name="one_token_each"),
        ]

    @property
    def at(self) -> Point | None:
        return None if self.x is None or self.y is None else Point(self.x, self.y)

    @at.setter
    def at(self, point: Point | None) -> None:
        self.x, self.y = point or (None, None)

    def document(self) -> TokenState:
        return TokenState.model_validate(self, from_attributes=True)

    def adopt(self, document: TokenState) -> None:
        for name, value in document:
            setattr(self, name, value)
