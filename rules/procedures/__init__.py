"""A procedure is a generator that yields prompts and receives their answers."""

from rules.inputs import Option
from rules.procedures.prompts import (
    GM,
    Allocate,
    Choose,
    ChooseSeveral,
    Decision,
    Gauge,
    Notch,
    Procedure,
    Prompt,
    Review,
    Roll,
    Slot,
    Stage,
    Tell,
    Tone,
    Write,
)
from rules.procedures.record import Record, Throw
from rules.procedures.replay import Replay, Step, autopilot, replay, run

__all__ = [
    "GM",
    "Allocate",
    "Choose",
    "ChooseSeveral",
    "Decision",
    "Gauge",
    "Notch",
    "Option",
    "Procedure",
    "Prompt",
    "Record",
    "Replay",
    "Review",
    "Roll",
    "Slot",
    "Stage",
    "Step",
    "Tell",
    "Throw",
    "Tone",
    "Write",
    "autopilot",
    "replay",
    "run",
]
