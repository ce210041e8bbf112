"""What must hold of every game, and is checked of the manual's new one too."""

import re

from django.urls import reverse
from django.utils.html import escape

from rules.reference.secrecy import secret_tables


def assert_the_reference_is_whole(client, book):
    page = client.get(reverse("game_rules", args=[book.game.slug]), {"setting": book.setting}).text
    assert escape(book.game.credit) in page
    assert "Unofficial" in page
    secret = secret_tables(book.game)
    assert secret >= {file.slug for file in book.game.tables} & {"opponents", "system-security", "system-components"}
    in_use = [file.slug for file in book.game.tables_in_use(book) if file.slug not in secret]
    assert re.findall(r'id="table-([^"]+)"', page) == in_use
    assert set(re.findall(r'href="#table-([^"]+)"', page)) <= set(in_use)
