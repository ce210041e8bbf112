"""The words by which authors say that something is not for players."""

import re
import unicodedata
from functools import lru_cache

LONGEST_LABEL = 300

GM = r"(?:gm|dm|g m|d m|game ?master|dungeon ?master)s?"
# Other games' words for the GM may as well be someone in the story, so they need more beside them.
GM_OR_ROLE = rf"(?:{GM}|(?:keeper|referee|ref|warden|judge|storyteller|narrator|handler|director|mc)s?)"
HUSH = r"(?:secrets?|hidden|private|spoilers?|confidential|unrevealed)"
NOTES = r"(?:notes?|info|information|details?|sections?|stuff|content|knowledge|text|comments?|elements?)"
PLOTS = r"(?:agendas?|motives?|motivations?|identity|goals?|truths?|plans?|plots?|lore|history|backstory|background)"
PLAYERS = r"(?:the )?(?:players?|pcs?|party)"

FOR_THE_GM = re.compile(
    rf"""^{GM}\b|\b{GM_OR_ROLE} (?:only|eyes|secrets?|private)\b|\b{GM} {NOTES}\b|^(?:the )?{GM_OR_ROLE} {NOTES}$
|\bfor (?:the )?{GM}\b|^(?:{NOTES} |only )?(?:for|to) (?:the )?{GM_OR_ROLE}$|^only (?:the )?{GM}$
|^(?:top |the )?{HUSH}(?: (?:{NOTES}|{PLOTS}|{GM}|only|ahead|below|alert|warning|[0-9]+))*$
|(?<!\bof )(?<!\bno )(?<!\bopen )(?<!\bin )\bsecrets?$|^secrets (?:about|to|for)\b
|\b(?:not for|(?:hidden|secret|hide|keep|kept) from|unknown to
|(?:do not|dont) (?:show|tell|share|reveal)(?: to| with)?) {PLAYERS}\b
|\b{PLAYERS} (?:keep out|stay out|(?:do not|dont) (?:read|know|look))\b|^no players(?: allowed)?$
|^(?:{NOTES}|notas|notizen|infos?) (?:du|pour le|del|para el|do|für den) (?:{GM}|mj|dj|máster|mestre|sl)$
|^(?:mj|sl|spielleiter|meister) ?(?:only|notizen|wissen|infos?|informationen)$
|^(?:secretos|segredos|segreti|geheimnisse)$
|^(?:do not|dont) (?:share|reveal|show|publish)$|^behind the (?:{GM} )?screen$""".replace("\n", "")
)
NAMED_FOR_THE_GM = re.compile(
    rf"\b(?:{GM}|{HUSH}|hide|invisible|no ?players?|{GM_OR_ROLE} ?(?:only|eyes|{NOTES}|secrets?))\b"
    rf"|^(?:keeper|referee|warden|judge|storyteller)$|^{HUSH}{NOTES}$"
)
MARKUP = re.compile(
    r"<[^<>]*>|\]\([^()]*\)|&#?\w+;|\s\^[\w-]+\s*$|\{#[^{}]*\}|(?<!\w):[a-z_]+:(?!\w)|['’ʼ\u00ad\u200b]"
)
BETWEEN_PARTS = re.compile(r"[:;,()\[\]{}|/&+#–—]| -+ | and ")


@lru_cache(maxsize=1024)
def is_gm_label(words: str) -> bool:
    """Whether a heading or a title gives what follows to the GM: “GM notes” does, and “The Secret Door” does not."""
    bare = MARKUP.sub(lambda found: " " * (len(found[0]) > 1), _folded(words[:LONGEST_LABEL]))
    return any(FOR_THE_GM.search(_spaced(part)) for part in BETWEEN_PARTS.split(bare))


@lru_cache(maxsize=1024)
def is_gm_name(name: str) -> bool:
    """Whether a callout's type or a class, such as `dm-note` or `gmOnly`, marks it as the GM's."""
    apart = re.sub(r"(?<=[a-z])(?=[A-Z0-9])", " ", name[:LONGEST_LABEL])
    return bool(NAMED_FOR_THE_GM.search(_spaced(_folded(apart)))) or is_gm_label(name)


def _folded(words: str) -> str:
    return unicodedata.normalize("NFKC", words).casefold()


def _spaced(words: str) -> str:
    return re.sub(r"[\W_]+", " ", words).strip()
