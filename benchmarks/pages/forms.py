"""What a page can send: each of its forms and buttons, with the values that it shows."""

from html.parser import HTMLParser
from typing import Any
from urllib.parse import urljoin

FILLING = {"text": "Rope", "textarea": "Rope", "number": "1"}  # for a field that must not be left empty
WANTED = {"amount": "1", "price": "1"}  # by name, for those that may be empty only if another is not

Fields = dict[str, list[str]]


class Forms(HTMLParser):
    def __init__(self, address: str, html: str) -> None:
        super().__init__()
        self.address, self.found = address, list[tuple[str, Fields]]()
        self._fields: Fields = {}
        self._open: dict[str, Any] = {}  # the select or textarea that is being read
        self._saves_to = ""
        self.feed(html)

    def handle_starttag(self, tag: str, attributes: list[tuple[str, str | None]]) -> None:
        given = {name: value or "" for name, value in attributes}
        if tag == "form":
            self._fields = {}
        posts = tag == "form" and given.get("method", "").lower() == "post"
        target = given.get("hx-post", given.get("formaction", given.get("action", "") if posts else None))
        if target is not None:
            self.found.append((urljoin(self.address, target), self._fields))
        self._saves_to = given.get("data-save", self._saves_to)
        if "data-path" in given and "holds-prose" in given.get("class", ""):  # A field that saves itself.
            saved = {"path": [given["data-path"]], "seen": [given["data-seen"]], "value": ["Rope"]}
            self.found.append((self._saves_to, saved))
        if tag == "option" and self._open and ("selected" in given or self._open["name"] not in self._fields):
            self._fields[self._open["name"]] = [given.get("value", "")]
        elif "name" in given and "disabled" not in given:
            self._add(tag, given)

    def _add(self, tag: str, given: dict[str, str]) -> None:
        name, kind = given["name"], given.get("type", "text") if tag == "input" else tag
        value = given.get("value") or WANTED.get(name) or (FILLING.get(kind, "") if "required" in given else "")
        if tag in ("select", "textarea"):
            self._open = given | {"tag": tag}
        if kind in ("checkbox", "radio"):
            if "checked" in given:
                self._fields.setdefault(name, []).append(value or "on")
        elif tag == "button":
            self._fields.setdefault(name, [value])
        elif tag in ("input", "textarea") and kind != "file":
            self._fields.setdefault(name, []).append(value)

    def handle_data(self, data: str) -> None:
        if self._open.get("tag") == "textarea" and data.strip():
            self._fields[self._open["name"]][-1] = data.removeprefix("\n")

    def handle_endtag(self, tag: str) -> None:
        if tag == "form":
            self._fields = {}
        if tag in ("form", "select", "textarea"):
            self._open = {}
