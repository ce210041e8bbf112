"""How many queries each page of the demo makes, as it is and with ten times the data. See docs/performance.md."""

import os

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()

from django.conf import settings  # noqa: E402
from django.db import connection  # noqa: E402
from django.test.utils import setup_databases, teardown_databases  # noqa: E402

from campaigns.core.members import Member  # noqa: E402
from play.fights.actions import staging as fights  # noqa: E402
from play.state.table import TableState  # noqa: E402
from tablekeep.demo.accounts import fresh_accounts  # noqa: E402
from tablekeep.demo.scripts import Pasted, Script, scripts  # noqa: E402
from tablekeep.demo.staging import play_out, stage  # noqa: E402
from tests.support.cast import client_of  # noqa: E402
from tests.support.crawling import crawl  # noqa: E402

MOST_QUERIES = 15
TIMES = 10

Counts = dict[tuple[str, str, str], int]  # by campaign, role and route


def count_queries(members: list[Member]) -> Counts:
    counts: Counts = {}
    for member in members:
        for page in crawl(client_of(member), member.campaign, of_each=2):
            key = (member.campaign.slug, member.role, page.route)
            counts[key] = max(counts.get(key, 0), page.queries)
    return counts


def grow(script: Script, gm: Member, players: list[Member]) -> None:
    for again in range(2, TIMES + 1):
        if fight := TableState(gm.campaign).fight:
            fights.end(gm, fight.uid)
        tables = [Pasted(text=f"Set {again} {each.text.strip()}", shared=each.shared) for each in script.random_tables]
        play_out(script.model_copy(update={"random_tables": tables}), gm, players)


def measure() -> tuple[Counts, Counts]:
    users, few, many = [account.user for account in fresh_accounts()], {}, {}
    for slug, script in scripts().items():
        gm, *players = Member.objects.filter(campaign=stage(slug, script, users)).order_by("pk")
        few |= count_queries([gm, players[0]])
        grow(script, gm, players)
        many |= count_queries([gm, players[0]])
    return few, many


def main() -> None:
    settings.ALLOWED_HOSTS = ["testserver"]
    databases = setup_databases(verbosity=0, interactive=False, serialized_aliases=set())
    try:
        few, many = measure()
    finally:
        teardown_databases(databases, verbosity=0)
    print(f"{connection.display_name}: {len({route for *_, route in few})} kinds of page and fragment")
    print(f"Most queries: {max(few.values())}, and {max(many.values())} with {TIMES} times the data")
    for key in (key for key in few if many.get(key, 0) > few[key]):
        print(f"{' '.join(key):60} went from {few[key]} to {many[key]}")
    within_target = max(*few.values(), *many.values()) <= MOST_QUERIES
    raise SystemExit(0 if within_target else f"A page makes more than {MOST_QUERIES} queries.")


if __name__ == "__main__":
    main()
