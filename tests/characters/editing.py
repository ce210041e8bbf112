"""Opening and editing a sheet as a browser does."""

import re
from io import BytesIO

from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from PIL import Image

from tests.support.cast import client_of


def address(route, character, *more):
    return reverse(route, args=[character.campaign.slug, character.uid, *more])


def read(member, route, character, *more):
    return client_of(member).get(address(route, character, *more)).text


def post(member, route, character, *more, **data):
    return client_of(member, htmx=True).post(address(route, character, *more), data)


class OpenSheet:
    """A page that remembers what it saw when it was opened."""

    def __init__(self, member, character):
        self.member, self.character = member, character
        self.seen = dict(re.findall(r'data-path="(.+?)" data-seen="(.+?)"', read(member, "sheet", character)))

    def save(self, path, value, **more):
        data = {"path": path, "value": value, "seen": self.seen.get(path, "")} | more
        response = post(self.member, "sheet_field", self.character, **data)
        if response.status_code == 200:
            self.seen[path] = response.json()["seen"]
        return response


def edit(member, character, path, value):
    response = OpenSheet(member, character).save(path, value)
    assert response.status_code == 200, response.text


def picture(size=(60, 40), kind="PNG", mode="RGB", **options):
    encoded = BytesIO()
    Image.new(mode, size).save(encoded, kind, **options)
    return SimpleUploadedFile("me.png", encoded.getvalue())
