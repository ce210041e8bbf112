"""Tables as one member may see them."""

from dataclasses import replace

from django.shortcuts import get_object_or_404

from campaigns.members.models import Member
from play.random_tables.models import RandomTable
from rules.random_tables.results import without_calls
from rules.random_tables.table import Table


def find(member: Member, uid: str) -> RandomTable:
    stored = get_object_or_404(RandomTable.objects.visible_to(member).defer(None), uid=uid)
    stored.campaign = member.campaign
    return stored


def uids_by_key(member: Member) -> dict[str, str]:
    return dict(RandomTable.objects.visible_to(member).values_list("key", "uid"))


def view_for(stored: RandomTable, member: Member) -> Table:
    """To a player, a call to a table that is secret or missing was never written."""
    if member.is_gm or not stored.calls:
        return stored.table
    known = uids_by_key(member)
    rows = (row._replace(text=without_calls(row.text, lambda key: key not in known)) for row in stored.table.rows)
    return replace(stored.table, rows=tuple(rows))


def callers_of(stored: RandomTable, member: Member) -> list[tuple[str, str]]:
    """The uid and name of each table that calls this one."""
    tables = RandomTable.objects.visible_to(member).values_list("uid", "name", "calls")
    return [(uid, name) for uid, name, calls in tables if stored.key in calls]
