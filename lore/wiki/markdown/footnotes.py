"""Footnotes. The plug-in drops a footnote that nothing refers to; this keeps it visible."""

from markdown_it import MarkdownIt
from markdown_it.common.utils import escapeHtml
from markdown_it.rules_core import StateCore
from mdit_py_plugins.footnote import footnote_plugin


def footnotes_plugin(parser: MarkdownIt) -> None:
    parser.use(footnote_plugin)
    parser.core.ruler.before("footnote_tail", "keep_loose_footnotes", _keep_loose)


def _keep_loose(state: StateCore) -> None:
    """Leaves a footnote in place if it is unused, repeats a label, or is inside another."""
    unclaimed = {note.get("label") for note in state.env.get("footnotes", {}).get("list", {}).values()}
    moved: list[bool] = []  # for each note that is open
    for token in state.tokens:
        if token.type == "footnote_reference_open":
            label = token.meta["label"]
            moved.append(label in unclaimed and not moved)
            if moved[-1]:
                unclaimed.remove(label)
                state.env.setdefault("footnote_lines", {})[f"^{label}"] = token.map
            else:
                token.type, token.content = "html_block", f'<div class="loose-note"><sup>{escapeHtml(label)}</sup>'
        elif token.type == "footnote_reference_close" and not moved.pop():
            token.type, token.content = "html_block", "</div>"
