"""Puts markup into every text that is stored, and finds where it has come out as anything but text."""

import json
import re
from contextlib import suppress
from html.parser import HTMLParser

from annotated_types import MaxLen
from django.apps import apps
from django.db import models
from pydantic import BaseModel, ValidationError

from lore.wiki import indexing
from lore.wiki.models import Page

# It leaves either kind of quoted attribute, an unquoted one, and the elements whose content is not parsed.
MARKUP = """'" onx=1 </textarea></title><xss>"""
IN_MARKDOWN = """

<xss>

[a](javascript:alert(1)) <javascript:alert(1)> ![<xss>](https://x.example '"<xss>') [[<xss>|<xss>]] [[d6|"<xss>]]"""
# Text columns that nobody types into. Any other, without choices, gets markup.
NOT_TYPED = {
    *("uid", "slug", "key", "kind", "stage", "thread", "model", "subject", "path", "role", "claim", "process"),
    *(
        "password",
        "digest",
        "gm_digest",
        "token",
        "calendar_token",
        "setup_token",
        "stamp",
        "tables_stamp",
        "stamps",
        "source",
    ),
    *("portrait", "picture", "cover", "file", "extra_in", "open_fight", "zone", "time_zone", "dice", "folded_username"),
    *("art", "stored_area"),
}
GEOMETRY = {"area"}  # Of what the party has explored. Its capitals are WKT's.
NOTATION = {"formula", "target", "damage"}  # A layout's editor refuses whatever is not dice in these.
WORDS = re.compile(r"(?!\d{4}-\d\d-\d\dT).*[A-Z ]", re.DOTALL)  # Ids, slugs and choices have no capitals or spaces.


def mark_up_every_row():
    for model in apps.get_models():
        if model._meta.app_label in ("campaigns", "characters", "play") and not model.__name__.startswith("Search"):
            for row in model._base_manager.all():
                model._base_manager.filter(pk=row.pk).update(**dict(_marked_columns(row)))
    for page in Page.objects.all():
        indexing.index(page, page.author)


def _marked_columns(row):
    for field in row._meta.concrete_fields:
        value = getattr(row, field.attname)
        if isinstance(field, models.JSONField) and value is not None:
            yield field.name, _marked_json(value)
        elif field.name in NOT_TYPED or field.choices or isinstance(field, models.SlugField):
            continue
        elif isinstance(field, models.TextField):
            yield field.name, f"{value} {MARKUP}{IN_MARKDOWN}"
        elif isinstance(field, models.CharField) and field.max_length >= len(MARKUP):
            yield field.name, value[: field.max_length - len(MARKUP)] + MARKUP


def _marked_json(value):
    if isinstance(value, dict):
        return {name: each if name in GEOMETRY else _marked_json(each) for name, each in value.items()}
    if isinstance(value, list):
        return [_marked_json(each) for each in value]
    return value + MARKUP if isinstance(value, str) and WORDS.match(value) and MARKUP not in value else value


def marked(value):
    """A sheet or a table's row, with markup in each of its texts that will take any, even the empty ones."""
    if isinstance(value, list | tuple) and type(value) in (list, tuple):
        return type(value)(map(marked, value))
    if not isinstance(value, BaseModel):
        return value
    for name, field in type(value).model_fields.items():
        old = getattr(value, name)
        is_text = type(old) is str and name not in NOTATION
        is_typed = is_text and (WORDS.match(old) or any(isinstance(each, MaxLen) for each in field.metadata))
        if (new := f"{old[:20]}{MARKUP}" if is_typed else marked(old)) != old:
            with suppress(ValidationError):
                value = type(value).model_validate(dict(value) | {name: new})
    return value


class Parsed(HTMLParser):
    """`faults` are what the markup has made of itself. `shows_it` tells whether it is there as text."""

    def __init__(self, markup):
        super().__init__()
        self.faults, self.shows_it = [], False
        self.feed(markup)
        self.close()

    def handle_starttag(self, tag, attributes):
        if tag == "xss":
            self.faults.append("an element")
        for name, value in attributes:
            if name.startswith(("on", "hx-on")) or (value or "").lower().startswith("javascript:"):
                self.faults.append(f"a script in {self.get_starttag_text()}")
            if name in ("hx-vals", "hx-headers"):
                self._read_json(value)
            self._read(value or "")

    def handle_data(self, data):
        if self.cdata_elem in ("script", "style") and "<xss" in data:
            self.faults.append(f"text in a {self.cdata_elem}")
        self._read(data)

    def _read(self, text):
        self.shows_it |= "<xss>" in text
        if "&lt;xss" in text:
            self.faults.append(f"escaped twice: {text[:200]}")

    def _read_json(self, value):
        try:
            json.loads(value)
        except ValueError:
            self.faults.append(f"broken JSON: {value}")
