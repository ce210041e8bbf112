"""The rows of the lifepath's tables."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from rules.games.underworld.vocabulary import Area, Characteristic, DutyProcedure, Fate, Modified, Organisation
from rules.sheets import Name
from rules.tables import DiceText, NamedRow, Price, RangedRow, Row, RowOf

GAINS = RowOf("skills", "cascades", "characteristics")
Gain = Annotated[str, Field(min_length=1), GAINS]
AssignmentId = Annotated[str, Field(min_length=1), RowOf("assignment-resolution", "diversions")]
DutyId = Annotated[str, Field(min_length=1), RowOf("special-duty-resolution")]
Target = Annotated[int, Field(ge=0, le=100)]
Loss = Annotated[int, Field(ge=0, le=15)]


class CharacteristicRow(NamedRow):
    id: Characteristic
    dice: DiceText = Field(min_length=1, title="Dice")


class FixedThrow(NamedRow):
    dice: DiceText = Field(min_length=1, title="Dice")
    target: Target = Field(title="Target")


class Modifier(Row):
    throw: Modified = Field(title="Throw")
    asset: Annotated[str, RowOf("characteristics", "skills")] = Field(min_length=1, title="Characteristic or skill")
    least: int | None = Field(None, title="At least")
    most: int | None = Field(None, title="At most")
    bonus: int = Field(ge=-20, le=20, title="Bonus")

    def covers(self, level: int) -> bool:
        return (self.least is None or level >= self.least) and (self.most is None or level <= self.most)


class OrganisationRow(RangedRow):
    organisation: Organisation = Field(title="Organisation")


class AreaRow(RangedRow):
    area: Area = Field(title="Area")


class AssignmentsRow(RangedRow):
    on_planet: AssignmentId = Field(title="On-planet")
    off_planet: AssignmentId = Field(title="Off-planet")
    prison: AssignmentId = Field(title="Prison")


class Diversion(NamedRow):
    id: Literal["transfer", "special-duty"]


class Posting(NamedRow):
    """Something that a year is spent on."""

    contacts: tuple[Name, ...] = Field((), max_length=20, title="Typical connections")
    description: str = Field("", max_length=300, title="Description")


class Assignment(Posting):
    survival: Target | None = Field(None, title="Survival")
    promotion: Target | None = Field(None, title="Promotion")
    connection: Target | None = Field(None, title="Connection")
    skill: Target | None = Field(None, title="Skill")


class SpecialDutyRow(RangedRow):
    on_planet: DutyId = Field(title="On-planet")
    off_planet: DutyId = Field(title="Off-planet")
    prison: DutyId = Field(title="Prison")


class Duty(Posting):
    procedure: DutyProcedure = Field(DutyProcedure.USUAL, title="Procedure")
    connection: bool = Field(True, title="Gives a connection")
    skills: Annotated[tuple[str, ...], GAINS] = Field((), max_length=20, title="Skills")
    if_refused: Annotated[str, RowOf("assignment-resolution")] = Field("", title="If refused")

    @model_validator(mode="after")
    def _an_informer_can_refuse(self) -> Self:
        if self.procedure is DutyProcedure.INFORMER and not self.if_refused:
            raise ValueError("Name the assignment that follows a refusal to inform.")
        return self


class OrganisationSkillsRow(RangedRow):
    syndicate: Gain = Field(title="Syndicate")
    gang: Gain = Field(title="Gang")
    independent: Gain = Field(title="Independent")


class AreaSkillsRow(RangedRow):
    on_planet: Gain = Field(title="On-planet")
    off_planet: Gain = Field(title="Off-planet")
    prison: Gain = Field(title="Prison")


class AcquiredSkillsRow(RangedRow):
    personal: Gain = Field(title="Personal development")
    service: Gain = Field(title="Service skills")
    advanced: Gain = Field(title="Advanced skills")
    educated: Gain = Field(title="Advanced education")


class Cascade(NamedRow):
    choices: Annotated[tuple[str, ...], GAINS] = Field(min_length=1, title="Choices")


class Rank(NamedRow):
    made: bool = Field(False, title="Made")


class DischargeRow(RangedRow):
    fate: Fate = Field(title="Result")


class CivilianCareer(NamedRow):
    needs: Characteristic | None = Field(None, title="Needs")
    least: int = Field(0, ge=0, le=15, title="At least")
    rolls: int = Field(2, ge=0, le=10, title="Skill rolls")
    skills: Annotated[tuple[str, ...], GAINS] = Field(min_length=2, max_length=20, title="Skills")


class AgeingRow(RangedRow):
    strength_loss: Loss = Field(0, title="Strength loss")
    strength_save: Target = Field(0, title="Strength save")
    dexterity_loss: Loss = Field(0, title="Dexterity loss")
    dexterity_save: Target = Field(0, title="Dexterity save")
    endurance_loss: Loss = Field(0, title="Endurance loss")
    endurance_save: Target = Field(0, title="Endurance save")
    intelligence_loss: Loss = Field(0, title="Intelligence loss")
    intelligence_save: Target = Field(0, title="Intelligence save")

    def threats(self) -> list[tuple[Characteristic, int, int]]:
        """Each characteristic at risk, with its loss and the throw that avoids it."""
        every = (
            (Characteristic.STRENGTH, self.strength_loss, self.strength_save),
            (Characteristic.DEXTERITY, self.dexterity_loss, self.dexterity_save),
            (Characteristic.ENDURANCE, self.endurance_loss, self.endurance_save),
            (Characteristic.INTELLIGENCE, self.intelligence_loss, self.intelligence_save),
        )
        return [threat for threat in every if threat[1]]


class BenefitRow(RangedRow):
    benefit: Annotated[str, RowOf("equipment", "weapons", "armour", *GAINS.tables)] = Field("", title="Benefit")
    weapon: bool = Field(False, title="Any weapon")


class CashRow(RangedRow):
    credits: Price = Field(title="Credits")
