from campaigns.core.members import Member
from campaigns.houserules.actions import saving as house_rules
from campaigns.houserules.actions.restoring import adopt_world, save_rulebook, unless_overtaken
from campaigns.houserules.proposals import reviewed
from campaigns.log.journal import writing_as_gm
from campaigns.worlds.entries import Entry, control_name, find_topic
from campaigns.worlds.sources import Source
from rules.grids.grid import Fault, Faulty
from rules.refusal import Refusal
from rules.rulebook import Rulebook
from rules.simulation.trial import try_out
from rules.worlds import Template


def save_entry(gm: Member, typed: Entry, key: str = "") -> None:
    """Another GM's changes to other cells are kept. One to the same cell stops the save."""
    if typed.is_empty:
        raise Faulty(Fault("Fill it in first."))
    proposal = reviewed(gm.campaign, typed.proposal)
    if proposal.clashes:
        advice = "Another GM changed this while you were editing. Open it again to change theirs."
        raise Faulty(Fault(advice), *map(Fault, proposal.clashes))
    if proposal.faults:
        raise Faulty(*proposal.faults)
    try:
        house_rules.save(gm, proposal, key)
    except Refusal as refusal:
        raise Faulty(Fault(refusal.message)) from refusal


def rename(gm: Member, template: Template, name: str, key: str = "") -> None:
    place = template.name_at
    if name != template.name_in(gm.campaign.rulebook):
        shown = Entry.of(gm.campaign, find_topic(template, place.file.slug)[1], place.row)
        save_entry(gm, shown.with_cells({control_name(place.column, place.row): name}), key)


def choose_look(gm: Member, look: str) -> None:
    with writing_as_gm(gm) as journal:
        journal.campaign.look = look
        journal.campaign.save(update_fields=["look"])


def start_from(gm: Member, template: Template, source: Source, key: str = "") -> None:
    stamp, book = gm.campaign.tables_stamp, template.copied(gm.campaign.rulebook, source.book)
    _try(book)
    with unless_overtaken(gm, stamp, key) as journal:
        save_rulebook(journal, gm, f"copying “{source.name}”")
        adopt_world(journal, gm, book, f"started again from {source.name}", source.options, source.look)
        house_rules.announce(journal, f"{gm.name} started the world again from “{source.name}”.")


def _try(book: Rulebook) -> None:
    for slug, faults in book.faults().items():
        title = book.tables[slug].title
        raise Refusal(f"Your table “{title}” would not fit that world. {faults[0].message} Change it first.")
    try_out(book)
