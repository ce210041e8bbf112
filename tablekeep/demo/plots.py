"""A sample campaign's clues, objectives and progress clocks."""

from campaigns.core.members import Member
from lore.clues import actions as clues
from lore.clues.queries import players_of
from lore.objectives import actions as objectives
from lore.progress_clocks import actions as progress_clocks
from lore.wiki.passages import EVERYONE
from tablekeep.demo.scripts import Plots


def lay_plots(gm: Member, plots: Plots) -> None:
    told = {EVERYONE: plots.known_to_everyone, players_of(gm)[0].uid: plots.known_to_the_first_player}
    for reader, lines in told.items():
        for clue in clues.prepare(gm, lines) if lines else ():
            clues.reveal(gm, clue.uid, [reader])
    if plots.left_over:
        clues.prepare(gm, plots.left_over)
    pages = dict(gm.campaign.page_set.values_list("title", "uid"))
    for title, listed in plots.objectives.items():
        for objective in listed:
            objectives.add(gm, pages[title], objective)
    for title, design in plots.progress_clocks.items():
        progress_clocks.create(gm, design, pages[title])
