"""The world designer's forms, as a browser sends them."""

from html import unescape

from django.urls import reverse

from campaigns.models import Campaign
from tests.support.cast import client_of


def now(gm):
    return Campaign.objects.get(pk=gm.campaign_id)


def address(gm, name, *parts):
    return reverse(name, args=[gm.campaign.slug, *parts])


def text_of(response):
    return unescape(response.content.decode())


def as_drawn(entry):
    """What a browser would send for the untouched form."""
    controls = [control for _, own in entry.sections for control in own]
    ticked = [each for each in controls if each.widget != "tick" or each.text == "Yes"]
    return {"base": entry.proposal.base} | {each.name: each.chosen for each in ticked}


def form_for(gm, table, row=""):
    url = f"{address(gm, 'world_entry', table)}?row={row}"
    drawn = as_drawn(client_of(gm).get(url).context["entry"])

    def send(do="", **cells):
        return client_of(gm).post(url, drawn | {"do": do} | {f"row.{key}": text for key, text in cells.items()})

    return send
