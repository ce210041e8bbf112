"""Follows every link of each game's sample, as it is and with ten times the data."""

from functools import partial

from benchmarks.pages.costs import Costs, cost_of, keep_worst
from campaigns.core.members import Member
from play.fights.actions import staging as fights
from play.state.table import TableState
from tablekeep.demo.accounts import fresh_accounts
from tablekeep.demo.scripts import Pasted, Script, scripts
from tablekeep.demo.staging import play_out, stage
from tests.support.cast import client_of
from tests.support.crawling import Found, crawl


def time_samples(size: int, word: str) -> tuple[Costs, Costs, Costs]:
    """Every page at first; the very same pages once the data has grown; and all the pages that there are by then."""
    users = [account.user for account in fresh_accounts()]
    usual, same, grown = Costs(), Costs(), Costs()
    for slug, script in scripts().items():
        gm, *players = Member.objects.filter(campaign=stage(slug, script, users)).order_by("pk")
        pages = {member: _pages_for(member, word) for member in (gm, players[0])}
        for member, found in pages.items():
            _time(member, found, usual)
        _grow(script, gm, players, size)
        for member, found in pages.items():
            _time(member, found, same)
            _time(member, _pages_for(member, word), grown)
    return usual, same, grown


def _pages_for(member: Member, word: str) -> list[Found]:
    return [page for page in crawl(client_of(member), member.campaign, of_each=2) if word in page.route]


def _time(member: Member, pages: list[Found], costs: Costs) -> None:
    clients = {htmx: client_of(member, htmx=htmx) for htmx in (False, True)}
    for page in pages:
        cost, _ = cost_of(page.address, partial(clients[page.fragment].get, page.address), tries=2)
        keep_worst(costs, f"{page.route} ({member.campaign.slug}, {member.get_role_display()})", cost)


def _grow(script: Script, gm: Member, players: list[Member], size: int) -> None:
    for again in range(2, size + 1):
        if fight := TableState(gm.campaign).fight:
            fights.end(gm, fight.uid)
        tables = [Pasted(text=f"Set {again} {each.text.strip()}", shared=each.shared) for each in script.random_tables]
        play_out(script.model_copy(update={"random_tables": tables}), gm, players)
