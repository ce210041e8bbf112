"""The hub is named in five notes of every session, and in its recap."""

from django.urls import reverse

from benchmarks.sagas import Saga
from lore.models import Note, Recap
from lore.search.indexing import catch_up
from tests.support.cast import fresh


def fill(saga: Saga) -> dict[str, str]:
    campaign, hub = saga.campaign, saga.hub
    sessions = list(campaign.gamesession_set.all())
    Note.objects.bulk_create(
        Note(campaign=campaign, session=session, author=author, text=f"Ask {hub.title} about it.")
        for session in sessions
        for author in (saga.gm, *saga.players)
    )
    recaps = list(Recap.objects.filter(campaign=campaign))
    for recap in recaps:
        recap.text += f" [[{hub.title}]]"
    Recap.objects.bulk_update(recaps, ["text"])
    catch_up(fresh(campaign))
    return {
        "A page's sessions": reverse("appearances_card", args=[campaign.slug, hub.uid]),
        "A page's mentions": reverse("appearances", args=[campaign.slug, hub.uid]),
        "A recap's draft (GM)": f"{reverse('recap_edit', args=[campaign.slug, sessions[5].uid])}?fresh",
    }
