"""A GM's tab that is open on a table of the house rules."""

from html.parser import HTMLParser

from django.urls import reverse

from tests.support.cast import client_of


class Form(HTMLParser):
    """The grid's fields as a browser would send them."""

    def __init__(self, page):
        super().__init__()
        self.fields, self.chosen = {"base": [], "dice": [], "row": [], "removed": [], "cell": []}, False
        self.feed(page.partition("<template")[0].partition('id="editor"')[2])

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        self.chosen = tag == "option" and "selected" in given
        if given.get("name") in self.fields:
            self.fields[given["name"]].append(given.get("value", ""))

    def handle_data(self, data):
        if self.chosen:
            self.fields["cell"][-1] = data

    def handle_endtag(self, tag):
        self.chosen = False


class Tab:
    def __init__(self, gm, table, **query):
        self.client, self.arguments = client_of(gm), [gm.campaign.slug, table]
        self.show(self.client.get(reverse("house_table", args=self.arguments), query))

    def show(self, response):
        self.status, self.text = response.status_code, response.text
        if response.status_code != 302:
            self.fields = Form(response.text).fields
        return self

    def type(self, old, new):
        self.fields["cell"][self.fields["cell"].index(old)] = new
        return self

    def send(self, step, **more):
        return self.show(self.client.post(reverse(f"house_table_{step}", args=self.arguments), self.fields | more))

    def add(self, text):
        return self.send("preview", pasted=text, mode="add").send("save")
