"""The props that lie on the table."""

from campaigns.core.cache import kept_with
from campaigns.core.members import Member
from campaigns.stream.regions import Region
from characters.core.models import Character
from foundation.web.drawings import Drawing, draw, draw_afresh
from play.props.visibility import onlooker_of, revealed_props, view_for
from play.state.encounters import Encounter
from play.state.props import Prop, Shown
from play.table.page import TablePage

TEMPLATE = "play/props/table.html"


def _on_table(member: Member) -> Drawing:
    page = TablePage.of(member)
    props = [each for each in revealed_props(member) if each.shown == Shown.ON_TABLE]
    props.sort(key=lambda prop: (prop.name, prop.uid))
    return draw(f"{TEMPLATE}#props", props=[_prop(page, prop) for prop in props])


def _prop(page: TablePage, prop: Prop) -> Drawing:
    member = page.member
    actor = page.chosen if prop.kind.moves and not page.viewer.archived else None
    whose, seen_by = (member.pk, bool(member.watched_by)), (page.viewer, onlooker_of(member))

    def picture() -> Drawing:
        return draw_afresh(f"{TEMPLATE}#picture", {"campaign": member.campaign, "prop": view_for(prop, member)})

    def whole() -> Drawing:
        values = {"campaign": member.campaign, "prop": view_for(prop, member), "character": actor}
        return draw_afresh(f"{TEMPLATE}#prop", values | {"picture": kept_with(prop, (_prop, whose), picture, seen_by)})

    return kept_with(prop, (_on_table, whose), whole, (seen_by, actor and (actor.uid, actor.name, actor.stored_sheet)))


PROPS = Region("props", _on_table, follows=(Member, Character, Encounter, Prop))
