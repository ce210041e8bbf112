"""The markup of a sheet's fields. A sheet has a hundred or more, and a template for each took half its time."""

from html import escape

from django.utils.safestring import SafeString

from characters.sheet.paper import Paper, SheetField
from characters.sheet.shapes import Holds

LINES_FOR_PROSE = 8


def control(paper: Paper, place: SheetField, label: str = "", *, bare: bool = False) -> SafeString:
    """A value that saves itself, or that is only read. Screen readers get its whole label, even when it is `bare`."""
    shown = escape(label or place.shape.title)
    if paper.editable:
        saving = f' data-path="{escape(place.path)}" data-seen="{place.fingerprint}"'
        inside = _editable(place, "" if bare else shown, _spoken(place, label))
    else:
        saving = ""
        inside = f'<span class="{"visually-hidden" if bare else "caption"}">{shown}</span>{_written(paper, place)}'
    opening = f'<div id="field-{escape(place.html_id)}" class="autosave holds-{place.shape.holds}"{saving}>'
    return SafeString(f"\n{opening}\n{inside}\n</div>\n")


def lines_to_write_on(count: int) -> SafeString:
    return SafeString(f'<div class="write-in">{"<span></span>" * count}</div>')


def _spoken(place: SheetField, label: str) -> str:
    whole = f"{place.label.removesuffix(place.shape.title)}{label}" if label and place.shape.title else place.label
    return escape(whole.replace(" › ", ", "))


def _written(paper: Paper, place: SheetField) -> str:
    if paper.blank and place.shape.holds is Holds.PROSE:
        return lines_to_write_on(LINES_FOR_PROSE)
    return f'<span class="written">{"" if paper.blank else escape(place.words or "—")}</span>'


def _editable(place: SheetField, caption: str, spoken: str) -> str:
    """`caption` and `spoken` are escaped already."""
    html_id, shape = escape(place.html_id), place.shape
    if shape.holds is Holds.FLAG:
        box = f'<input id="{html_id}" type="checkbox" aria-label="{spoken}"{" checked" if place.value else ""}>'
        return f'<label class="check">{box}{caption and f" {caption}"}</label>'
    named = f'aria-label="{spoken}" autocomplete="off"'
    if shape.holds is Holds.PROSE:
        entry = f'<textarea id="{html_id}" {named}>{escape(place.text)}</textarea>'
    elif shape.holds is Holds.CHOICE:
        entry = f'<select id="{html_id}" {named}>\n{_options(place)}\n</select>'
    else:
        keypad = ' inputmode="numeric"' if shape.holds is Holds.NUMBER and shape.least >= 0 else ""
        entry = f'<input id="{html_id}" type="text" value="{escape(place.text)}" {named}{keypad}>'
    return f'<label class="caption" for="{html_id}">{caption}</label>\n{entry}' if caption else entry


def _options(place: SheetField) -> str:
    options = (
        f'<option value="{escape(str(value))}"{" selected" if value == place.value else ""}>{escape(words)}</option>'
        for value, words in place.shape.choices
    )
    return ('<option value="">—</option>\n' if place.shape.optional else "") + "".join(options)
