"""Every page is somewhere and has two relations. A fifth of the people are in the capital, and as many know the hub."""

import random

from django.urls import reverse

from benchmarks.sagas import Saga
from lore.relations.models import Fact, FactKind
from lore.wiki.models import Page, PageKind, Readership


def fill(saga: Saga) -> dict[str, str]:
    chance, pages = random.Random(1), list(Page.objects.filter(campaign=saga.campaign).order_by("pk").defer("text"))
    places = [page for page in pages if page.kind == PageKind.PLACE]
    capital = next(place for place in places if place.audience == Readership.EVERYONE)
    facts: list[Fact] = []

    def state(kind: FactKind, source: Page, target: Page | None, **fields: object) -> Fact:
        fields.setdefault("secret", chance.random() < 0.2)
        facts.append(Fact(campaign=saga.campaign, kind=kind, source=source, target=target, **fields))
        return facts[-1]

    for number, place in enumerate(places[1:]):
        state(FactKind.IN, place, places[number // 6])
    for number, page in enumerate(pages[1:]):
        if page.kind != PageKind.PLACE:
            state(
                FactKind.IN, page, capital if page.kind == PageKind.PERSON and not number % 5 else chance.choice(places)
            )
        known = saga.hub if page.kind == PageKind.PERSON and number % 5 == 1 else chance.choice(pages)
        for other in {known, chance.choice(pages)} - {page}:
            state(FactKind.NAMED, page, other, words=chance.choice(("owes", "sister of", "hunts", "works for")))
    streets = state(FactKind.MAP, capital, None, picture="streets", secret=False)
    for place in places[-30:]:
        state(FactKind.PIN, capital, place, on_map=streets.uid, x=chance.randrange(100), y=chance.randrange(100))
    Fact.objects.bulk_create(facts, 500)

    def address(name: str, *arguments: str) -> str:
        return reverse(name, args=[saga.campaign.slug, *arguments])

    return {
        "A crowded place": address("wiki_page", capital.uid),
        "The tree of places": address("places"),
        "The drawing around a page": address("page_relations", saga.hub.uid),
        "The campaign's drawing": address("relations"),
        "A place's map": address("place_map", streets.uid),
        "Adding a relation (GM)": address("fact_new", saga.hub.uid),
        "Picking a page": address("fact_matches", saga.hub.uid) + "?name=ba",
        "Picking a page that is not there": address("fact_matches", saga.hub.uid) + "?name=quux",
    }
