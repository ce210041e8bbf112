from django.db import transaction
from django.urls import reverse
from django.utils import timezone
from django.utils.text import slugify

from campaigns.jobs import MemberJob
from foundation.jobs.types import JobType
from tablekeep.archive.exporting import export
from tablekeep.archive.importing import Import, discard
from tablekeep.archive.reading import opened

MOST_WARNINGS = 100


class ExportCampaign(MemberJob):
    name = "export-campaign"
    title = "Exporting the campaign"
    done_template = "archive/exported.html"
    back_route = "campaign_export"

    def run(self) -> None:
        name = f"{slugify(self.member.campaign.name) or 'campaign'}-{timezone.localdate()}.zip"
        self.note(summary=export(self.member, self.result(name), self.progress).summary)


class ImportCampaign(JobType):
    name = "import-campaign"
    title = "Importing a campaign"
    done_template = "archive/imported.html"

    def run(self) -> None:
        assert self.job.owner
        with opened(self.job.input_path) as archive:
            importing = Import(archive, self.progress)
            with transaction.atomic():
                campaign = importing.begin()
                self.note(campaign=campaign.pk)
            importing.fill()
        with transaction.atomic():
            importing.hand_to(self.job.owner)
            self.note(slug=campaign.slug, name=campaign.name, summary=archive.manifest.summary)
            self.note(warnings=importing.warnings[:MOST_WARNINGS], more=len(importing.warnings[MOST_WARNINGS:]))
            self.finish()
        self.job.input_path.unlink()

    def clean_up(self) -> None:
        if "campaign" in self.job.notes:
            discard(self.job.notes["campaign"])

    def back_url(self) -> str:
        return reverse("campaign_import")
