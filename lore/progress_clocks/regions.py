"""The progress clocks that are shown on the table. They are drawn from the campaign's row alone."""

from campaigns.core.members import Member
from campaigns.stream.regions import Region
from foundation.web.drawings import Drawing, draw, draw_each
from lore.progress_clocks.visibility import on_the_table

TEMPLATE = "progress_clocks/shown.html"


def _at_the_table(member: Member) -> Drawing:
    clocks = draw_each(f"{TEMPLATE}#chip", "clock", on_the_table(member.campaign), viewer=member.viewer)
    return draw(f"{TEMPLATE}#table", clocks=clocks)


def draw_for_a_display(member: Member) -> Drawing:
    return draw(f"{TEMPLATE}#display", clocks=draw_each(f"{TEMPLATE}#large", "clock", on_the_table(member.campaign)))


PROGRESS_CLOCKS = Region("progress-clocks", _at_the_table, follows=(Member,))
