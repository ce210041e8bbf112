"""What a backup holds, as docs/tools/formats.md describes it."""

from collections.abc import Iterable
from functools import cache
from typing import Any, Literal

from django.db.migrations.loader import MigrationLoader
from django.db.models import Field, Model
from pydantic import AwareDatetime, BaseModel

from rules.clock import counted

VERSION = 1
MANIFEST = "backup.json"
UPLOADS = "uploads/"
MOST_BYTES = 200 * 2**30
MOST_FILES = 1_000_000

# This is part of the format: a table that released backups hold cannot be added without a new version.
LEFT_OUT = {
    *("sessions.session", "foundation.outgoingmail"),  # A copied backup must not sign anyone in, or hold a reset link.
    *("play.display", "play.pairing"),  # Restoring must not bring back a display that a GM has ended.
    *("foundation.job", "campaigns.presence"),  # They describe running processes.
    *("lore.searchindex", "lore.searchterm", "lore.searchbacklog", "lore.mention"),  # They are built again.
    *("contenttypes.contenttype", "auth.permission"),  # So are these, by Django.
    # The same tables, as the first release named them.
    *(f"campaigns.{name}" for name in ("letter", "job", "searchindex", "searchterm", "searchbacklog")),
}

Migration = tuple[str, str]


class BackupTable(BaseModel):
    columns: list[str]
    rows: int


class BackupManifest(BaseModel):
    format: Literal["tablekeep-backup"] = "tablekeep-backup"
    version: int = VERSION
    made_at: AwareDatetime
    migrations: list[Migration]
    tables: dict[str, BackupTable]
    uploads: int

    @property
    def summary(self) -> str:
        rows = {label: table.rows for label, table in self.tables.items()}
        counts = {
            "account": rows.get("campaigns.user", 0),
            "campaign": rows.get("campaigns.campaign", 0),
            "upload": self.uploads,
        }
        return ", ".join(counted(count, noun) for noun, count in counts.items())


def table_file(label: str) -> str:
    return f"tables/{label}.jsonl"


@cache
def models_after(*migrations: Migration) -> list[type[Model]]:
    """The models as those migrations left them, which need not be as this release has them."""
    loader = MigrationLoader(None)
    state = loader.project_state([each for each in sorted(migrations) if each in loader.graph.nodes])
    return list(state.apps.get_models(include_auto_created=True))


def backed_up(models: Iterable[type[Model]]) -> dict[str, type[Model]]:
    return {model._meta.label_lower: model for model in models if not _left_out(model)}


def _left_out(model: type[Model]) -> bool:
    links_to_permissions = model._meta.auto_created and any(field.name == "permission" for field in model._meta.fields)
    return model._meta.label_lower in LEFT_OUT or bool(links_to_permissions)


def columns_of(model: type[Model]) -> dict[str, "Field[Any, Any]"]:
    return {field.attname: field for field in model._meta.concrete_fields if not field.generated}
