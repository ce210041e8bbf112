"""Moving a model to another app, for which Django has no operation."""

from typing import Any

from django.apps.registry import Apps
from django.db.migrations.operations.base import Operation
from django.db.migrations.state import ProjectState


class MoveModel(Operation):
    """Brings a model from another app into the migration's own, and renames its table. Its rows are not copied."""

    reversible = False

    def __init__(self, old_app: str, name: str) -> None:
        self.old_app, self.name = old_app, name.lower()

    def state_forwards(self, app_label: str, state: ProjectState) -> None:
        moved = state.models[self.old_app, self.name].clone()
        moved.app_label = app_label
        del state.models[self.old_app, self.name]
        state.models[app_label, self.name] = moved
        for model in state.models.values():
            for name, field in model.fields.items():
                _, _, arguments, options = field.deconstruct()
                if options.get("to") == f"{self.old_app}.{self.name}":
                    model.fields[name] = type(field)(*arguments, **options | {"to": f"{app_label}.{self.name}"})
        vars(state).pop("apps", None)  # Its rendered models are out of date.

    def database_forwards(self, app_label: str, schema_editor: Any, from_state: Any, to_state: Any) -> None:
        old, new = from_state.apps.get_model(self.old_app, self.name), to_state.apps.get_model(app_label, self.name)
        schema_editor.alter_db_table(new, old._meta.db_table, new._meta.db_table)

    def describe(self) -> str:
        return f"Move model {self.name} from {self.old_app}"


def model_named(apps: Apps, name: str) -> Any:
    """In whichever app has it, for code that runs both in a migration from before its move and in today's site."""
    return next(model for model in apps.get_models() if model.__name__ == name)
