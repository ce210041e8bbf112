"""Playing a procedure of any game with scripted dice."""

from dataclasses import dataclass

from rules.dice import Scripted
from rules.procedures import Record, Roll, Step, Tell, autopilot, replay
from rules.sheets.edits import apply


@dataclass
class Playthrough:
    outcome: object
    effects: list
    trail: list

    @classmethod
    def of(cls, scene, procedure, faces=(), answers=None):
        """Uses exactly the faces given, and checks that the effects alone rebuild every sheet."""
        actors = [scene.actor, *scene.targets]
        before, dice = [actor.sheet.model_copy(deep=True) for actor in actors], Scripted(*faces)
        progress = replay(procedure, Record(answers=answers or {}), autopilot(dice, decide=False))
        assert (progress.waiting, dice.unused) == (None, ())
        for actor, sheet in zip(actors, before, strict=True):
            edits = [edit for effect in scene.effects if effect.actor == actor.id for edit in effect.edits]
            assert apply(sheet, edits) == actor.sheet
        return cls(progress.result, scene.effects, progress.trail)

    def prompts(self, kind):
        return [step.prompt for step in self.trail if isinstance(step, Step) and isinstance(step.prompt, kind)]

    @property
    def rolls(self):
        return self.prompts(Roll)

    @property
    def tells(self):
        return [line for line in self.trail if isinstance(line, Tell)]
