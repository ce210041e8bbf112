from django.db import models
from django.urls import reverse
from django.utils.functional import cached_property

from campaigns.core.campaigns import CampaignRow
from campaigns.log.journal import Journal
from campaigns.log.journaled import Journaled
from campaigns.log.topics import Topic
from play.state.fight_plans import FightPlan, Stage
from rules.refusal import Refusal


class Encounter(CampaignRow, Journaled[FightPlan]):
    stage = models.CharField(max_length=10, default=Stage.PREPARED.value)  # a copy of the plan's, to search by
    plan = models.JSONField()
    created_at = models.DateTimeField(auto_now_add=True)

    derived = ("reading",)
    saved_in_bulk = True

    class Meta(CampaignRow.Meta):
        ordering = ["-created_at", "-pk"]
        constraints = [
            *CampaignRow.Meta.constraints,
            models.UniqueConstraint(
                fields=["campaign"], condition=models.Q(stage=Stage.RUNNING.value), name="one_fight_at_a_time"
            ),
        ]

    def get_absolute_url(self) -> str:
        return reverse("fight", args=[self.campaign.slug, self.uid])

    @cached_property
    def reading(self) -> FightPlan:
        """Change it through a journal."""
        return self.document()

    def document(self) -> FightPlan:
        return FightPlan.model_validate(self.plan)

    def adopt(self, document: FightPlan) -> None:
        starting = document.running and self.stage != Stage.RUNNING
        if starting and (other := self.campaign.encounter_set.filter(stage=Stage.RUNNING).first()):
            raise Refusal(f"“{other.document().name}” is still going on. Pause or end it first.")
        self.reading = document
        self.stage, self.plan = document.stage.value, document.model_dump(mode="json")

    def announce(self, journal: Journal, before: FightPlan, after: FightPlan) -> None:
        journal.refresh(Topic.FIGHT, public=before.for_players() != after.for_players())
        if (before.stage, before.name) != (after.stage, after.name):
            journal.refresh(Topic.PREPARATION, public=False)
        if (before.stage, len(before.turns.combatants)) != (after.stage, len(after.turns.combatants)):
            journal.refresh(Topic.CHARACTERS, public=False)
