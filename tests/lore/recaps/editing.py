from django.urls import reverse

from tests.campaigns.pages import OpenForm


def editor(gm, session):
    return OpenForm(gm, reverse("recap_edit", args=[gm.campaign.slug, session.uid]))
