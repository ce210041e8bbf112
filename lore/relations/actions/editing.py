"""Adding, changing and removing facts. Each is decided by what its writer can see, so that none betrays a secret."""

from django.core.exceptions import PermissionDenied

from campaigns.access.guards import require_gm
from campaigns.core.members import Member
from campaigns.log.journal import Journal, writing, writing_as_gm
from campaigns.log.models import Audience, Event
from lore.relations import queries
from lore.relations.events import FactChanged
from lore.relations.models import Fact, FactKind
from lore.wiki.actions import editing as wiki
from lore.wiki.references import key_for
from rules.refusal import Refusal

NOUNS = {"in": "places", "belongs": "things to belong to", "named": "relations", "map": "maps", "pin": "pins"}


def relate(
    member: Member, source: str, kind: FactKind, target: str, words: str = "", *, secret: bool = False, key: str = ""
) -> Event:
    """The pages are given by their uids. To say where a page is takes it from where it was."""
    with writing(member, key) as journal:
        fact = Fact(kind=kind, source=wiki.find_editable(member, source), target=wiki.find(member, target))
        fact.words, fact.secret = words if kind == FactKind.NAMED else "", secret
        require_sense(member, fact)
        if any(_says_the_same(each, fact) and each.secret == secret for each in _others(member, fact)):
            raise Refusal(f"That is known already: {fact}.", field="name")
        _displace(journal, member, fact)
        return add(journal, member, fact)


def add(journal: Journal, member: Member, fact: Fact) -> Event:
    if fact.secret:
        require_gm(member)
    kind = FactKind(fact.kind)
    if queries.among(member, source=fact.source, kind=kind).count() >= kind.most:
        raise Refusal(f"A page can have {kind.most} {NOUNS[kind]}. Remove some first.")
    fact.campaign, fact.removed = journal.campaign, True
    fact.save()  # Making a row is not recorded, so it starts as removed and is brought back.
    return amend(journal, member, fact, "Added", removed=False)


def reword(member: Member, uid: str, words: str, key: str = "") -> Event:
    with writing(member, key) as journal:
        fact = find_editable(member, uid, FactKind.NAMED, FactKind.MAP)
        require_words(fact.kind, words)
        return amend(journal, member, fact, "Reworded", words=words)


def set_secret(gm: Member, uid: str, *, secret: bool, key: str = "") -> Event:
    with writing_as_gm(gm, key) as journal:
        fact = find_editable(gm, uid)
        step = amend(journal, gm, fact, "Made secret" if secret else "Revealed", secret=secret)
        if not secret:
            _displace(journal, gm, fact)
        return step


def remove(member: Member, uid: str, key: str = "") -> Event:
    with writing(member, key) as journal:
        return amend(journal, member, find_editable(member, uid), "Removed", removed=True)


def amend(journal: Journal, member: Member, fact: Fact, verb: str, **values: object) -> Event:
    """Sets fields of its document, as a step that can be undone."""
    with journal.editing(fact) as document:
        for name, value in values.items():
            setattr(document, name, value)
    audience = Audience.PRIVATE if fact.is_private else Audience.SECRET if member.is_gm else Audience.GM
    journal.thread = fact.source.uid
    return journal.record(FactChanged(label=f"{verb}: {fact}"), audience)


def find_editable(member: Member, uid: str, *kinds: FactKind) -> Fact:
    if not (fact := queries.find(member, uid, *kinds)).source.is_editable_by(member):
        raise PermissionDenied(f"Only those who can edit {fact.source.title} can change this.")
    return fact


def require_sense(member: Member, fact: Fact) -> None:
    assert fact.target
    require_words(fact.kind, fact.words)
    if fact.source == fact.target:
        raise Refusal("Choose another page than this one.", field="name")
    if fact.kind == FactKind.IN and queries.is_within(member, fact.target, fact.source):
        raise Refusal(f"{fact.target.title} is inside {fact.source.title}. Move it out first.", field="name")


def require_words(kind: str, words: str) -> None:
    if kind == FactKind.NAMED and not words:
        raise Refusal("Say how they are related, as in “owes” or “sister of”.", field="words")


def _others(member: Member, fact: Fact) -> list[Fact]:
    others = queries.with_pages(queries.among(member, source=fact.source, kind=fact.kind))
    return [each for each in others if each.uid != fact.uid]


def _says_the_same(one: Fact, other: Fact) -> bool:
    return (one.target_id, key_for(one.words)) == (other.target_id, key_for(other.words))


def _displace(journal: Journal, member: Member, fact: Fact) -> None:
    """Removes what a new or newly revealed fact repeats or contradicts. A secret and its cover story can both stand."""
    for other in _others(member, fact) if fact.kind not in (FactKind.MAP, FactKind.PIN) else ():
        alike = (other.secret, other.is_private) == (fact.secret, fact.is_private)
        if alike and (fact.kind == FactKind.IN or _says_the_same(other, fact)):
            with journal.editing(other) as document:
                document.removed = True
