from django.forms import model_to_dict
from django.utils import timezone

from campaigns.models import Event, Member
from campaigns.prepared import Prepared, insert
from tests.cast import fresh


@Prepared
def seats_named(campaign, name):
    return Member.objects.current().filter(name=name, campaign=campaign)


@Prepared
def seats_with_campaigns(name):
    return Member.objects.filter(name=name).select_related("campaign")


def test_a_prepared_query_brings_related_rows_along(gm, campaign, django_assert_num_queries):
    with django_assert_num_queries(1):
        [found] = seats_with_campaigns("Greta")
        brought = found.campaign
    assert (found, model_to_dict(brought)) == (gm, model_to_dict(fresh(campaign)))


def test_a_prepared_query_gives_what_the_orm_gives(gm, player, campaign):
    Member.objects.update(preferences={"audience": "gm"})
    for name in ("Greta", "Pavel"):
        [found], expected = seats_named(campaign.pk, name), Member.objects.get(name=name)
        assert (model_to_dict(found), found.joined_at) == (model_to_dict(expected), expected.joined_at)
    assert seats_named(campaign.pk, "' OR ''='") == []


def test_a_prepared_insert_stores_what_the_orm_stores(gm, campaign):
    facts = {"campaign": campaign, "author": gm, "step": 1, "listed": True, "payload": {"text": "Émile’s 100%s"}}
    facts |= {"topics": ["party"], "created_at": timezone.now()}
    saved = Event.objects.create(sequence=1, **facts)
    insert(inserted := Event(sequence=2, **facts))
    own = ["id", "uid", "sequence"]
    assert model_to_dict(fresh(inserted), exclude=own) == model_to_dict(fresh(saved), exclude=own)
    inserted.save()
    assert Event.objects.count() == 2
