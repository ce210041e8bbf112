"""What the names of properties mean, as people use them in their vaults. The keys are as `key_of` gives them."""

from lore.relations.models import FactKind


def _each(keys: str, meaning: tuple[FactKind, bool]) -> dict[str, tuple[FactKind, bool]]:
    return dict.fromkeys(keys.split(), meaning)


# The kind of fact, and whether it is the other page's.
KINDS = {
    **_each("location locations locatedin in isin where place region parentlocation", (FactKind.IN, False)),
    **_each("currentlocation lastseen within", (FactKind.IN, False)),
    **_each("belongsto faction factions memberof affiliation affiliations group groups", (FactKind.BELONGS, False)),
    **_each("organisation organisations organization organizations families guild", (FactKind.BELONGS, False)),
    **_each("members", (FactKind.BELONGS, True)),
    **_each("contains inhabitants residents sublocations", (FactKind.IN, True)),
}
# These mean “is in” if they name a place, and “belongs to” if a faction.
ABOVE = ("parent", "parents", "up", "partof", "family")
# Their values give their own words, as `owes [[Vex]]` and `[[Vex]] (sister)` do.
LISTS = ("relations", "relation", "relationships", "connections", "related")
# They say what the other page is to this one, and a relation says what this one is to the other.
ROLES = {
    key: words
    for words, keys in {
        "child of": "father mother parent parents",
        "parent of": "child children son sons daughter daughters",
        "sibling of": "sibling siblings brother brothers sister sisters",
        "married to": "spouse wife husband",
        "partner of": "partner",
        "kin of": "family",
        "ally of": "ally allies",
        "enemy of": "enemy enemies",
        "friend of": "friend friends",
        "rival of": "rival rivals",
        "led by": "leader leaders",
        "ruled by": "ruler",
        "owned by": "owner",
        "works for": "employer boss",
        "taught by": "mentor",
    }.items()
    for key in keys.split()
}
# They are about the note, and not about what it tells of.
OF_THE_NOTE = {
    *("title", "kind", "type", "done", "date", "draft", "tag", "tags", "alias", "aliases", "opentags", "openaliases"),
    *("up", "down", "next", "prev", "previous", "template", "source", "sources", "author", "created", "modified"),
    *("campaign", "world", "moc", "category", "categories", "banner", "cssclass", "cssclasses", "openproperties"),
}
