"""Tells of a changed fact, by any action or its undoing, to those alone who can see it or could until now."""

from campaigns.core.members import Member
from campaigns.log.journal import Journal
from campaigns.log.models import Audience
from campaigns.log.topics import Topic
from lore.relations.models import Fact, FactDocument
from lore.wiki.actions.revealing import unsay
from lore.wiki.events import PassageRevealed
from lore.wiki.models import Readership


def announce(journal: Journal, fact: Fact, before: FactDocument, after: FactDocument) -> None:
    on_a_secret_map = fact.on_map and Fact.objects.filter(campaign=journal.campaign, uid=fact.on_map, secret=True)
    audiences = {page.audience for page in fact.pages}
    if fact.is_private:
        assert journal.author
        journal.refresh_for(journal.author, Topic.WIKI, audience=Audience.PRIVATE)
    elif (before.secret and after.secret) or on_a_secret_map or Readership.GM in audiences:
        journal.refresh(Topic.WIKI, public=False)
    elif audiences == {Readership.EVERYONE}:
        journal.refresh(Topic.WIKI)
        if before.secret:
            _tell(journal, fact)
    else:
        journal.refresh(Topic.WIKI, public=False)
        for reader in _chosen_for_both(fact):
            journal.refresh_for(reader, Topic.WIKI)
    if after.secret and fact.told_in:
        unsay(journal, [fact.told_in])
        fact.told_in = ""


def _tell(journal: Journal, fact: Fact) -> None:
    news = PassageRevealed(told=f"{fact}.", page=fact.source.uid, title=fact.source.title, page_is_open=True)
    fact.told_in = journal.record(news).uid


def _chosen_for_both(fact: Fact) -> set[Member]:
    chosen = (page.readers.select_related("member") for page in fact.pages if page.audience == Readership.CHOSEN)
    return set.intersection(*({reader.member for reader in readers} for readers in chosen))
