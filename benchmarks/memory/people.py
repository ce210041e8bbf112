"""Every person has a face and a status, and every third a sheet."""

from django.urls import reverse

from benchmarks.sagas import Saga
from characters.core.models import Character, CharacterKind
from lore.people.models import Join
from lore.wiki.models import Page, PageKind, Picture, PictureUse, Readership
from lore.wiki.statuses import PageStatus


def fill(saga: Saga) -> dict[str, str]:
    campaign = saga.campaign
    Page.objects.filter(pk=saga.hub.pk).update(kind=PageKind.PERSON)  # The kind with the most on its page.
    people = list(campaign.page_set.filter(kind=PageKind.PERSON).order_by("pk"))
    faces = Picture.objects.bulk_create((Picture(campaign=campaign, file=f"{each.uid}.webp") for each in people), 500)
    for number, (page, face) in enumerate(zip(people, faces, strict=True)):
        page.picture, page.status = face.uid, PageStatus.DEAD if number % 2 else PageStatus.ALIVE
        page.secret_status = PageStatus.MISSING if number % 10 == 0 else ""
    Page.objects.bulk_update(people, ["picture", "status", "secret_status"], 500)
    PictureUse.objects.bulk_create(
        PictureUse(campaign=campaign, page=page, picture=face, place=PictureUse.Place.FACE)
        for page, face in zip(people, faces, strict=True)
    )
    sheet = campaign.game.blank(campaign.rulebook).stored()
    npcs = Character.objects.bulk_create(
        Character(campaign=campaign, name=page.title, kind=CharacterKind.NPC, stored_sheet=sheet)
        for page in people[::3]
    )
    joins = Join.objects.bulk_create(
        Join(campaign=campaign, page=page, character=npc, known_as=npc.name)
        for page, npc in zip(people[3::3], npcs[1:], strict=True)
    )
    shared = next(each for each in joins if each.page.audience == Readership.EVERYONE)
    gallery = reverse("wiki", args=[campaign.slug]) + "?kind=person"
    return {
        "The gallery": gallery,
        "The gallery of the dead": f"{gallery}&status=dead",
        "The gallery, by name": f"{gallery}&name=a&live",
        "A person with a sheet": shared.page.get_absolute_url(),
        "A sheet with a page (GM)": shared.character.get_absolute_url(),
        "Pages to join (GM)": reverse("character_page", args=[campaign.slug, npcs[0].uid]),
        "Sheets to join (GM)": reverse("page_sheet", args=[campaign.slug, people[0].uid]),
    }
