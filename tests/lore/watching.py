"""What reaches a member while something is done."""

import re
from contextlib import contextmanager

from tests.support.table import Seated, head_of


def page_for(member, name, *parameters):
    """Without the tokens that differ at every load."""
    return re.sub(r"[A-Za-z0-9]{64}|name=\"key\" value=\"\w+\"", "", Seated(member).get(name, *parameters).text)


@contextmanager
def unnoticed_by(member, *pages):
    """Their stream sends no byte, and each page, given as a route and its parameters, stays the same."""
    seat = Seated(member)
    before, pushed, head = [page_for(member, *page) for page in pages], seat.open_regions(), head_of(member.campaign)
    yield
    assert (seat.streamed(head), pushed()) == ("", {})
    assert [page_for(member, *page) for page in pages] == before
