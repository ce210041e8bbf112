"""What a note leaves for Obsidian, a plug-in or another program to run. The wiki shows it as it was typed."""

import re
from collections.abc import Iterator

from lore.wiki.markdown import escape_inert_html
from rules.dice.prose import marked_roll
from rules.secrets.code import code_in

BY_LANGUAGE = {
    "dataview(?:js)?": "Dataview",
    "datacore.*": "Datacore",
    "mermaid": "Mermaid diagrams",
    "leaflet|mapview|zoommap": "maps, such as Leaflet’s",
    "statblock|.*-stats|creature": "statblocks",
    "encounter(?:-table)?": "Initiative Tracker’s encounters",
    "base": "Bases",
    "query": "embedded searches",
    "tasks": "Tasks queries",
    "ad-.+": "Admonition blocks",
    "meta-bind.*": "Meta Bind",
    "button": "buttons",
    "calendarium|fantasy-calendar": "calendars",
    "a?at-vertical|timeline.*|chronos": "timelines",
    "chart.*": "charts",
    "math": "maths",
    "compressed-json": "Excalidraw drawings",
    "iron-vault.*": "Iron Vault",
}
BY_OPENING = {
    r"\$?=\s*+[^\s`=]": "Dataview",
    r"(?:INPUT|VIEW|BUTTON)\[": "Meta Bind",
    r"dice(?:[-+]|-mod)?:": "Dice Roller’s lookups",
    r"encounter:": "Initiative Tracker’s encounters",
}
IN_PROSE = {
    r"<%[-_*+]?\s*+(?:tp\.|await |let |const |if\b)|<%\*": "Templater",
    r"\$\$[^$]++\$\$|(?<![\w\\$])\$(?=[^$\n]{0,200}[\\^_=])[^\s$][^$\n]{0,200}+(?<!\s)\$(?!\d)": "maths",
    r"@(?:UUID|Compendium|Actor|Item|JournalEntry|Check|Damage|Embed)\[": "Foundry’s links and commands",
    r"\[\[/(?:check|save|damage|attack|heal|item|skill|award|lookup)\b": "Foundry’s links and commands",
    r"%% kanban:settings": "Kanban boards",
}
LANGUAGE = re.compile(r"(?:`{3,}+|~{3,}+)[ \t]*+([\w-]{1,40}+)[^\n]*+\n")


def warnings_about(text: str) -> Iterator[str]:
    if names := list(dict.fromkeys(_not_run(text))):
        yield f"The wiki cannot run these, and shows them as they were typed: {'; '.join(names)}."
    if "<" in text and escape_inert_html(text) != text:
        yield "Some of its HTML will show as text."


def _not_run(text: str) -> Iterator[str]:
    prose, reached, seen = [], 0, set[str]()
    for start, end in code_in(text):
        prose.append(text[reached:start])
        reached, code = end, text[start:end]
        if code not in seen:
            seen.add(code)
            yield from _in_code(code)
    words = " ".join([*prose, text[reached:]])
    yield from (name for pattern, name in IN_PROSE.items() if re.search(pattern, words))


def _in_code(code: str) -> Iterator[str]:
    if language := LANGUAGE.match(code):
        yield from (name for pattern, name in BY_LANGUAGE.items() if re.fullmatch(pattern, language[1].lower()))
    elif not ((roll := marked_roll(code, 0)) and roll.is_valid):
        yield from (name for pattern, name in BY_OPENING.items() if re.match(pattern, code.lstrip("` ")))
