"""Ten clues a session, a quest in every ten pages, and a progress clock in fifty."""

from django.urls import reverse

from benchmarks.sagas import Saga
from campaigns.log.journal import writing
from lore.clues import actions as clues
from lore.clues.models import Clue, ClueLink, Discovery
from lore.objectives.actions import NewObjective, add_objectives
from lore.objectives.models import Outcome
from lore.progress_clocks.actions import Design, add_progress_clock
from lore.progress_clocks.models import ProgressClock
from lore.wiki.events import PassageRevealed
from lore.wiki.models import PageKind

CLUES_A_SESSION = 10
LEFT_OVER = 20
CLOCKS_IN_PLAY = 8


def fill(saga: Saga) -> dict[str, str]:
    _clues(saga)
    _passages(saga)
    quest, slug = _quests(saga), saga.campaign.slug
    return {
        "What is known": reverse("clues", args=[slug]),
        "What one player knows (GM)": f"{reverse('clues', args=[slug])}?who={saga.players[0].uid}",
        "Passages revealed": reverse("clues_passages", args=[slug]),
        "The preparation (GM)": reverse("preparation", args=[slug]),
        "Clues at the table (GM)": reverse("preparation_plots", args=[slug]),
        "A quest": quest,
        "The list of quests": f"{reverse('wiki', args=[slug])}?kind=quest",
        "The open quests": reverse("campaign_quests", args=[slug]),
        "Progress clocks": reverse("progress_clocks", args=[slug]),
    }


def _clues(saga: Saga) -> None:
    campaign, text = saga.campaign, f"Somebody lied about [[{saga.hub.title}]], and was paid for it."
    sessions = [each for each in campaign.gamesession_set.order_by("started_at") for _ in range(CLUES_A_SESSION)]
    used = Clue.objects.bulk_create(
        Clue(campaign=campaign, text=text, session=each, ticked_at=each.started_at) for each in sessions
    )
    ClueLink.objects.bulk_create(ClueLink(campaign=campaign, clue=each, key=saga.hub.sort_key) for each in used[::5])
    readers = [None, None, None, *saga.players]
    Discovery.objects.bulk_create(
        Discovery(campaign=campaign, clue=clue, member=readers[number % len(readers)], session=clue.session)
        for number, clue in enumerate(used)
    )
    clues.prepare(saga.gm, [text] * LEFT_OVER)


def _passages(saga: Saga) -> None:
    """A few, at the start of the log, which is the worst case for finding them."""
    talk = list(saga.campaign.event_set.filter(kind="said").values_list("pk", flat=True))
    payload = PassageRevealed(told="The well is older than the town.").model_dump(mode="json")
    saga.campaign.event_set.filter(pk__in=talk[:10]).update(kind=PassageRevealed.kind, payload=payload)


def _quests(saga: Saga) -> str:
    """Returns the address of one."""
    pages = list(saga.campaign.page_set.order_by("pk"))
    quests = pages[1::10]
    saga.campaign.page_set.filter(pk__in=[each.pk for each in quests]).update(kind=PageKind.QUEST)
    objectives = [NewObjective("Find the way in", outcome=Outcome.DONE), NewObjective("Get out", secret=True)] * 3
    ProgressClock.objects.bulk_create(
        ProgressClock(campaign=saga.campaign, name="Over", segments=4, page=each, put_away=True) for each in pages[::50]
    )
    with writing(saga.gm) as journal:
        for quest in quests:
            add_objectives(journal, quest, objectives)
        for number in range(CLOCKS_IN_PLAY):
            add_progress_clock(journal, Design("The flood", 6, 2, shown=number % 2 == 0, every=2), quests[0])
    return quests[0].get_absolute_url()
