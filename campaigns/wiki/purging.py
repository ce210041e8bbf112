"""Clearing away deleted pages, and pictures that nothing shows."""

from datetime import timedelta

from django.db import transaction

from campaigns.deleted import purge_line
from campaigns.jobs.tasks import periodic
from campaigns.uploads import files
from campaigns.wiki.models import Page, Picture


@periodic(every=timedelta(hours=6))
def purge() -> None:
    for page in Page.objects.past_saving().without_text():
        page.delete()
    unused = Picture.objects.filter(uses=None, handouts=None, created_at__lt=purge_line())
    # A campaign that is being imported passes for deleted, and has its pictures before their uses.
    for picture in unused.filter(campaign__deleted_at=None).select_related("campaign"):
        with transaction.atomic():
            files.discard(picture.campaign, [picture.file])
            picture.delete()
