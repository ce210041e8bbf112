"""A member who reads pages and sends their forms by HTTP, to any of the site's processes."""

from dataclasses import dataclass
from pathlib import Path

CONTROLS = Path(__file__).with_name("controls.js").read_text()
TOKEN = "t" * 32
REFUSALS = (403, 404, 409, 422)


class NotNow(Exception):
    """The site offers no such thing at present, or has refused it."""


@dataclass
class Control:
    address: str
    fields: list[tuple[str, str]]
    choices: dict[str, list[str]]
    attributes: dict[str, str]

    @property
    def data(self):
        return {name: [value for each, value in self.fields if each == name] for name, _ in self.fields}


class Person:
    def __init__(self, member, servers, parser, random):
        """`parser` is any page of a browser."""
        self.name, self.uid, self.user, self.role = member.name, member.uid, member.user, str(member.role)
        self.home, self.random, self._parser = f"/c/{member.campaign.slug}/", random, parser
        self.clients = [server.client(member.user) for server in servers]
        self.sent = []
        for client in self.clients:
            client.cookies.set("csrftoken", TOKEN)

    def close(self):
        for client in self.clients:
            client.close()

    def get(self, address):
        return self._request("GET", address).text

    def post(self, address, **data):
        response = self._request("POST", address, data=data, headers={"X-CSRFToken": TOKEN, "HX-Request": "true"})
        shown = {name: value for name, value in data.items() if value not in ("", [""])}
        self.sent.append(f"{self.name}: {response.url.path.removeprefix(self.home)} {str(shown)[:160]}")
        return response

    def controls(self, selector, html=None):
        """On the table's page, unless other markup is given."""
        return [Control(**each) for each in self._parser.evaluate(CONTROLS, [html or self.get("table/"), selector])]

    def one(self, selector, html=None):
        return self.one_of(self.controls(selector, html))

    def one_of(self, things):
        if not (things := list(things)):
            raise NotNow
        return self.random.choice(things)

    def dialog(self, selector):
        """The form that a button at the table opens."""
        return self.one("form", self.get(self.one(selector).address))

    def press(self, selector, html=None, **data):
        return self.send(self.one(selector, html), **data)

    def send(self, control, *varied, **data):
        """With any of its choices, but the blank one, in each field that is named."""
        chosen = {name: self.one_of(filter(None, control.choices[name])) for name in varied if name in control.choices}
        return self.post(control.address, **control.data | chosen | data)

    def _request(self, method, address, **options):
        address = address if address.startswith("/") else self.home + address
        response = self.random.choice(self.clients).request(method, address, **options)
        if response.status_code in REFUSALS:
            raise NotNow(f"{address} answered {response.status_code}")
        assert not response.is_error, f"{method} {address} answered {response.status_code}"
        return response
