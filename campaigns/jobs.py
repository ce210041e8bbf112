"""Jobs that a member starts in a campaign."""

from typing import Any, ClassVar

from django.db.models import QuerySet
from django.urls import reverse
from django.utils.functional import cached_property

from campaigns.core.members import Member
from foundation.jobs.actions import start
from foundation.jobs.models import Job
from foundation.jobs.types import JobType


class MemberJob(JobType):
    """Its owner may see it only while they are still in the campaign, in the same role."""

    back_route: ClassVar[str] = "campaign"  # the name of the campaign page that its Back link opens

    @cached_property
    def member(self) -> Member:
        return self._seat().select_related("campaign").get()

    @property
    def eyebrow(self) -> str:
        return self.member.campaign.name

    def allowed(self) -> bool:
        return super().allowed() and self._seat().exists()

    def back_url(self) -> str:
        return reverse(self.back_route, args=[self.member.campaign.slug])

    def _seat(self) -> QuerySet[Member]:
        asked = self.job.arguments
        return Member.objects.current().filter(pk=asked["member"], role=asked["role"], user=self.job.owner_id)


def start_for(job_type: type[MemberJob], member: Member, **options: Any) -> Job:
    return start(job_type, member.user, member=member.pk, role=member.role, **options)
