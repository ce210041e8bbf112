"""The optional rules that a campaign picks."""

from rules.inputs import Flag

SECOND_CHANCE = Flag(
    "optional_survival",
    "Optional survival rule",
    help="A failed survival throw is made again. Passing it means Prison for this term and the next, not a Discharge.",
)
EARLY_START = Flag(
    "early_start",
    "Careers may start at 14",
    help="A character who skips college may start four years early, with no promotion in the first term.",
    default=True,
)
POINTS_ON_TABLES = Flag(
    "points_on_tables",
    "Brownie points on every table",
    help="Also offer them after rolls for an area, an assignment, a skill or a benefit. Expect many more questions.",
)
OPTIONS = (SECOND_CHANCE, EARLY_START, POINTS_ON_TABLES)
