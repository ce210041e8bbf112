"""The rows that a GM may see, where that is not all of them. Whatever hangs on a hidden row goes with it."""

from django.db.models import Exists, OuterRef, Q, QuerySet, TextField
from django.db.models.functions import Cast

from campaigns.core.members import Member
from foundation.db.lookups import copy_of
from lore.wiki.models import Page, PageRevision, Picture, PictureUse, Readership
from play.moves import waiting
from play.moves.prompts import setup_of
from play.state.runs import Run
from play.state.table import TableState


def pages(gm: Member) -> QuerySet[Page]:
    return Page.objects.visible_to(gm) | Page.objects.restorable_by(gm)


def revisions(gm: Member) -> QuerySet[PageRevision]:
    """As `PageRevision.was_open_to` has it: a journal that is shared later keeps its private past."""
    return PageRevision.objects.filter(~Q(audience=Readership.PRIVATE) | Q(author=gm), campaign=gm.campaign_id)


def pictures(gm: Member) -> QuerySet[Picture]:
    """Those on show, and those that restoring a page or a revision would bring back."""
    uid = OuterRef("picture__uid")
    of_the_page = revisions(gm).filter(page=OuterRef("page")).alias(secrets=Cast("passages", TextField()))
    once_shown = Exists(of_the_page.filter(Q(text__contains=uid) | Q(secrets__contains=uid)))
    uses = PictureUse.objects.filter(~Q(place=PictureUse.Place.PAST) | once_shown, page__in=pages(gm))
    return Picture.objects.filter(Q(pk__in=Picture.objects.visible_to(gm)) | Q(pk__in=uses.values("picture")))


def runs(gm: Member) -> QuerySet[Run]:
    return Run.objects.filter(
        pk__in=[run.pk for run in TableState(copy_of(gm.campaign)).runs if waiting.may_see(gm, run, setup_of(run))]
    )
