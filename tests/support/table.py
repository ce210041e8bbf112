"""Someone at the table, through the pages."""

import html
import json
import re

from django.urls import reverse
from django.utils.html import strip_tags

from campaigns.log.events import Notice
from campaigns.log.journal import writing
from campaigns.log.models import Audience
from campaigns.models import Event, Member
from campaigns.stream.messages import deliveries_of
from campaigns.stream.regions import REGIONS, PageState, redraw
from play.moves.prompts import waiting_for
from play.table.page import TablePage
from tests.support.cast import client_of, fresh


def words(response_or_html):
    markup = response_or_html if isinstance(response_or_html, str) else response_or_html.content.decode()
    return " ".join(html.unescape(strip_tags(re.sub(r"<(?![^>]*>,)", " <", markup))).split())


class Seated:
    def __init__(self, member):
        self.member = member
        self.client = client_of(member, htmx=True)

    def address(self, name, *parameters):
        return reverse(name, args=[self.member.campaign.slug, *parameters])

    def get(self, name, /, *parameters, **query):
        return self.client.get(self.address(name, *parameters), query)

    def post(self, name, /, *parameters, **data):
        return self.client.post(self.address(name, *parameters), data)

    def say(self, text, **data):
        return self.post("say", text=text, **data)

    def check(self, character, subject, **data):
        return self.post("check", character.uid, check=f"check:{subject}", **data)

    @property
    def log(self):
        """The log's words, after a reload."""
        page = self.get("table").content.decode()
        return words(page[page.index('id="log"') : page.index('id="log-empty"')].partition(">")[2].rpartition("<")[0])

    @property
    def page(self):
        return TablePage(fresh(self.member))

    def open_regions(self):
        """As a browser that has just loaded the table. Each call of the result gives what it is sent since the last."""
        page = PageState(dict.fromkeys(REGIONS, ""))

        def pushed():
            nonlocal page
            [(page, news)] = redraw(self.member.campaign_id, [(self.member, page)]).updates
            return json.loads(news.partition(b"data: ")[2] or "{}")

        pushed()
        return pushed

    @property
    def waiting(self):
        return waiting_for(fresh(self.member))

    def streamed(self, since=0):
        """All that a stream would send this member of the events after a sequence."""
        member = Member.objects.get(pk=self.member.pk)
        events = Event.objects.filter(campaign=member.campaign_id, sequence__gt=since).order_by("sequence")
        return b"".join(each.message_for(member, member.campaign.slug) for each in deliveries_of(list(events))).decode()


def log(author, *texts, audience=Audience.TABLE, recipient=None):
    with writing(author) as journal:
        return [journal.record(Notice(text=text), audience, recipient) for text in texts]


def head_of(campaign):
    campaign.refresh_from_db()
    return campaign.head


def last_entry(campaign):
    return Event.objects.filter(campaign=campaign, listed=True).latest("sequence")


def allow_real_dice(campaign):
    campaign.allows_real_dice = True
    campaign.save(update_fields=["allows_real_dice"])
