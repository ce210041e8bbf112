"""A table's rows as a form. It edits the same grid as the house-rules editor, with the same checks."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, Self

from django.http import Http404, QueryDict

from campaigns.core.campaigns import Campaign
from campaigns.houserules.proposals import Proposal, opened
from campaigns.houserules.queries import table_at
from campaigns.worlds.summaries import label_of
from rules.grids.cells import Named, Several, YesNo
from rules.grids.columns import NAME, Column, columns_of
from rules.grids.grid import Fault, GridRow, grid_of
from rules.refusal import Refusal
from rules.rulebook import Rulebook
from rules.worlds import Advice, Part, Template, Topic

LONGEST_LINE = 120


@dataclass(frozen=True)
class Control:
    name: str
    column: Column
    text: str
    help: str
    roomy: bool
    fault: str

    @property
    def widget(self) -> str:
        kind = self.column.kind
        if isinstance(kind, YesNo):
            return "tick"
        if kind.choices:
            return "ticks" if isinstance(kind, Several) else "menu"
        return "prose" if self.roomy or isinstance(kind, Several) else "line"

    @property
    def chosen(self) -> list[str]:
        kind = self.column.kind
        if not (isinstance(kind, Several) and isinstance(kind.each, Named)):
            return [self.text]
        with suppress(Refusal):
            return [kind.each.write(each) for each in kind.read(self.text)]
        return self.text.split("\n")

    @property
    def options(self) -> list[str]:
        """Tick boxes list the chosen values first, to keep their order. An invalid value is kept too."""
        chosen, choices = filter(None, self.chosen), self.column.kind.choices
        return list(dict.fromkeys([*chosen, *choices] if self.widget == "ticks" else [*choices, *chosen]))


@dataclass(frozen=True)
class Entry:
    """One row of an open-ended table, or every row of a fixed one."""

    book: Rulebook
    topic: Topic
    proposal: Proposal
    places: Sequence[int]  # in the proposal's grid, from 0
    faults: Sequence[Fault] = ()

    @classmethod
    def of(cls, campaign: Campaign, topic: Topic, row_id: str, base: str | None = None) -> Self:
        """With no id, a new row. `base` is the version that the form was drawn from."""
        proposal, file = opened(campaign, topic.file), topic.file
        book = campaign.rulebook
        if base is not None and base != proposal.base:
            book = book.with_table(table_at(campaign, file, base))
            proposal = Proposal(file, grid_of(book, file), base)
        rows = proposal.grid.rows
        if not file.open_ended:
            return cls(book, topic, proposal, range(len(rows)))
        if not row_id:
            grid = replace(proposal.grid, rows=(*rows, _usual_row(book, topic)))
            return cls(book, topic, replace(proposal, grid=grid), [len(rows)])
        if row_id not in book[file]:
            raise Http404("This table has no such row.")
        return cls(book, topic, proposal, [[row.id for row in rows].index(row_id)])

    @property
    def columns(self) -> list[Column]:
        return columns_of(self.book, self.topic.file)

    @property
    def row(self) -> GridRow:
        return self.proposal.grid.rows[self.places[0]]

    @property
    def title(self) -> str:
        table = self.book[self.topic.file]
        if not self.topic.file.open_ended:
            return table.title
        return label_of(self.book, self.topic, table[self.row.id]) if self.row.id else self.topic.adding

    def with_cells(self, cells: Mapping[str, str]) -> Self:
        """By the names of their controls."""
        rows, columns = list(self.proposal.grid.rows), self.columns
        for place in self.places:
            row = rows[place]
            typed = (cells.get(self._name(row, each), old) for each, old in zip(columns, row.cells, strict=True))
            rows[place] = replace(row, cells=tuple(typed))
        return self._with_rows(rows)

    def filled_from(self, sent: QueryDict) -> Self:
        controls = [control for _, own in self.sections for control in own]
        return self.with_cells({control.name: _text_of(control, sent) for control in controls})

    def without_its_row(self) -> Self:
        return self._with_rows([replace(row, removed=row is self.row) for row in self.proposal.grid.rows])

    def advised(self) -> Self:
        offered = self.advice.offered if self.advice else {}
        return self.with_cells({control_name(key): str(figure) for key, figure in offered.items()})

    @property
    def is_empty(self) -> bool:
        """Whether a row is blank, which the grid would silently drop."""
        return not all("".join(self.proposal.grid.rows[place].cells).strip() for place in self.places)

    @property
    def takes_advice(self) -> bool:
        return self.topic.advise is not None

    @property
    def advice(self) -> Advice | None:
        fields: dict[str, Any] = {}
        for column, text in zip(self.columns, self.row.cells, strict=True):
            with suppress(Refusal):
                fields |= column.read(text)
        return self.topic.advise(self.book, fields) if self.topic.advise else None

    @property
    def sections(self) -> list[tuple[str, list[Control]]]:
        """Each row's heading and controls. A fixed row's name is its heading, and cannot be edited."""
        table, fixed = self.book[self.topic.file], not self.topic.file.open_ended
        return [
            (getattr(table.rows[place], NAME, "") if fixed else "", list(self._controls(place, fixed)))
            for place in self.places
        ]

    @property
    def other_faults(self) -> list[str]:
        beside = {control.fault for _, controls in self.sections for control in controls}
        return list(dict.fromkeys(fault.message for fault in self.faults if fault.message not in beside))

    def _controls(self, place: int, fixed: bool) -> Iterator[Control]:
        row, fields = self.proposal.grid.rows[place], self.topic.file.row_type.model_fields
        faults = {fault.column: fault.message for fault in self.faults if fault.row == place + 1}
        for column, text in zip(self.columns, row.cells, strict=True):
            if not (fixed and column.key == NAME):
                field = fields[column.key]
                roomy = any((getattr(each, "max_length", 0) or 0) > LONGEST_LINE for each in field.metadata)
                fault = faults.get(column.key, "")
                yield Control(self._name(row, column), column, text, field.description or "", roomy, fault)

    def _name(self, row: GridRow, column: Column) -> str:
        """Prefixed, since a game may call a column "key" or "base"."""
        return control_name(column.key, "" if self.topic.file.open_ended else row.id)

    def _with_rows(self, rows: Sequence[GridRow]) -> Self:
        return replace(self, proposal=replace(self.proposal, grid=replace(self.proposal.grid, rows=tuple(rows))))


def find_topic(template: Template, table: str) -> tuple[Part, Topic]:
    for part in template.parts:
        for topic in part.topics:
            if topic.file.slug == table:
                return part, topic
    raise Http404("A world has no such table.")


def control_name(column: str, fixed_row: str = "") -> str:
    return f"{fixed_row or 'row'}.{column}"


def _text_of(control: Control, sent: QueryDict) -> str:
    if control.widget == "tick":
        return "Yes" if control.name in sent else "No"
    return "\n".join(sent.getlist(control.name))


def _usual_row(book: Rulebook, topic: Topic) -> GridRow:
    """Each column at its default, or as the first row has it."""
    usual, rows = topic.file.row_type.model_construct(), book[topic.file].rows
    cells = []
    for column in columns_of(book, topic.file):
        if hasattr(usual, column.key):
            cells.append(column.write(usual))
        else:
            cells.append(column.write(rows[0]) if column.key in topic.carried_over else "")
    return GridRow(tuple(cells))
