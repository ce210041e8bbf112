"""Reads a real stream, as a browser would."""

import json
import re
from contextlib import contextmanager


class Listener:
    def __init__(self, response):
        self.response = response
        self.lines = response.iter_lines()
        self.cursor = ""

    def messages(self):
        fields = {}
        for line in self.lines:
            if line:
                name, _, value = line.partition(": ")
                fields[name] = value
                continue
            self.cursor = fields.get("id", self.cursor)
            yield fields["event"], json.loads(fields["data"])
            fields = {}

    def hear(self, count):
        """The next few things said, if each is written as «this»."""
        heard = []
        for _, data in self.messages():
            heard += re.findall("«(.*?)»", data.get("html", ""))
            if len(heard) >= count:
                break
        return heard

    def until_it_ends(self):
        return [(name, data) for name, data in self.messages() if name != "ping" and data != {"topics": ["here"]}]


@contextmanager
def listening(client, campaign, headers=None, **query):
    query = {name: value for name, value in ({"regions": ""} | query).items() if value is not None}
    with client.stream("GET", f"/c/{campaign.slug}/stream", params=query, headers=headers) as response:
        assert response.status_code == 200
        yield Listener(response)


def say(client, campaign, text, **data):
    token = "t" * 32
    client.cookies.set("csrftoken", token)
    headers = {"X-CSRFToken": token, "HX-Request": "true"}
    assert (
        client.post(f"/c/{campaign.slug}/say/", data={"text": f"«{text}»", **data}, headers=headers).status_code == 204
    )
