"""How an archive is laid out, as docs/tools/formats.md describes it."""

from typing import Annotated, Literal

from pydantic import AwareDatetime, BaseModel, JsonValue, NonNegativeInt, StringConstraints

from campaigns.pictures.files import NAME_PATTERN, TILES_PATTERN
from rules.clock import counted
from rules.refusal import Refusal

FORMAT = "tablekeep-campaign"
VERSION = 2
MANIFEST = "campaign.json"

MOST_BYTES = 4 * 2**30
MOST_FILES = 50_000
MOST_ROWS = 2_000_000
LONGEST_LINE = 64 * 2**20
LONGEST_WHOLE_PICTURE = 4096  # in pixels. A larger map comes as tiles.
LARGEST_PICTURE = 80 * 2**20

Uid = Annotated[str, StringConstraints(pattern=r"^[a-z0-9]{1,12}$")]
Upload = Annotated[str, StringConstraints(pattern=f"^{NAME_PATTERN}$")]
Map = Annotated[str, StringConstraints(pattern=f"^({NAME_PATTERN}|{TILES_PATTERN})$")]


class ArchiveManifest(BaseModel):
    format: Literal["tablekeep-campaign"] = "tablekeep-campaign"
    version: Literal[1, 2] = 2
    made_at: AwareDatetime
    made_by: Uid  # the seat of the GM whose view this is
    campaign: dict[str, JsonValue]
    rows: dict[str, NonNegativeInt]
    uploads: list[Map]

    @property
    def summary(self) -> str:
        counts = {noun: self.rows.get(f"{noun}s", 0) for noun in ("character", "page", "session")}
        counts["picture"] = len(self.uploads)
        return ", ".join(counted(count, noun) for noun, count in counts.items())


def rows_file(table: str) -> str:
    return f"rows/{table}.jsonl"


def upload_file(name: str) -> str:
    return f"uploads/{name}"


def damaged(cause: str) -> Refusal:
    return Refusal(f"The archive is damaged: {cause.rstrip('.')}.")
