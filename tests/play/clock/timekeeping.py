"""Passing time as a GM does: preview, then confirm."""

import re

from django.urls import reverse

from campaigns.models import Event
from tests.support.cast import client_of, fresh
from tests.support.table import words


def send(member, route, *parameters, **data):
    return client_of(member, htmx=True).post(reverse(route, args=[member.campaign.slug, *parameters]), data)


def read(member, route="table", *parameters):
    return words(client_of(member).get(reverse(route, args=[member.campaign.slug, *parameters])))


def fingerprint(preview):
    return re.search(r'name="previewed" value="(\w+)"', preview.text)[1]


def wait(gm, care="active", **form):
    """Returns the words of the preview."""
    form["party-care"] = care
    preview = send(gm, "preview_time", **form)
    assert send(gm, "confirm_time", previewed=fingerprint(preview), **form).status_code == 204
    return words(preview)


def undo_last(gm):
    return send(gm, "undo_time", Event.objects.filter(kind="time_passed").latest("sequence").uid)


def use_calendar(gm, kind, date="", **form):
    form = {"date": date, "seen": fresh(gm.campaign).moment.date} | form
    return client_of(gm, htmx=True).post(f"{reverse('change_calendar', args=[gm.campaign.slug])}?kind={kind}", form)


def undo_setting(gm):
    return send(
        gm, "undo_set_clock", gm.campaign.event_set.filter(kind="clock_set", undone=False).latest("sequence").uid
    )


def tracks(character):
    return tuple(track.value for track in fresh(character).summary.tracks)


def clock(campaign):
    campaign.refresh_from_db()
    return campaign.clock
