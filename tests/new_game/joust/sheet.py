from pydantic import Field

from rules.sheets import Sheet, Tally


class Knight(Sheet):
    skill: int = Field(0, ge=0, le=6)
    stamina: int = Field(6, ge=1, le=20)
    wounds: Tally = 0
    mounted: bool = True
