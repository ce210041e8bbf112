"""Clearing away deleted pages, and pictures that nothing shows."""

from django.db import transaction

from foundation.db.restorable import purge_line
from lore.wiki.actions.pictures import destroy
from lore.wiki.models import Page, Picture


def purge() -> None:
    for page in Page.objects.past_saving().without_text():
        page.delete()
    unused = Picture.objects.unused().filter(created_at__lt=purge_line())
    # Skip campaigns being imported, which count as deleted: their pictures arrive before their uses.
    for picture in unused.filter(campaign__deleted_at=None).select_related("campaign"):
        with transaction.atomic():
            destroy(picture.campaign, [picture])
