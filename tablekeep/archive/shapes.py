"""What a row in an archive may hold. It follows from the model, and is the same for both databases."""

from collections.abc import Mapping
from datetime import UTC, date, datetime, time
from typing import Annotated, Any, Literal, NotRequired

from django.db import models
from django.db.backends.base.operations import BaseDatabaseOperations
from pydantic import AfterValidator, AwareDatetime, ConfigDict, Field, JsonValue, with_config
from typing_extensions import TypedDict

from tablekeep.archive.format import Uid

# Well inside what Python's dates hold, so that adding a month or changing zone cannot overflow.
Day = Annotated[date, Field(ge=date(1900, 1, 1), le=date(9000, 1, 1))]
Moment = Annotated[AwareDatetime, Field(ge=datetime(1900, 1, 1, tzinfo=UTC), le=datetime(9000, 1, 1, tzinfo=UTC))]
TimeOfDay = Annotated[time, AfterValidator(lambda clock: clock.replace(tzinfo=None))]
Document = dict[str, JsonValue]

Column = models.Field


def name_of(column: Column) -> str:
    return column.name.removeprefix("stored_")


def shape_of(column: Column) -> Any:
    match column:
        case models.ManyToManyField():
            return list[Uid]
        case _ if column.is_relation or column.name == "uid":
            return Uid
        case _ if column.choices:
            return Literal[tuple(value for value, _ in column.flatchoices)]
        case models.SlugField():
            return Annotated[str, Field(max_length=column.max_length, pattern=r"^[A-Za-z0-9_-]*$")]
        case models.CharField() | models.TextField():
            return Annotated[str, Field(max_length=column.max_length)]
        case models.IntegerField():
            # Half of the column's range, so that later additions cannot overflow.
            least, most = BaseDatabaseOperations.integer_field_ranges[column.get_internal_type()]
            return Annotated[int, Field(ge=least // 2, le=most // 2)]
    others = {"DateTimeField": Moment, "DateField": Day, "TimeField": TimeOfDay, "BooleanField": bool}
    return (others | {"JSONField": Document})[column.get_internal_type()]


def row_shape(columns: list[Column], own: Mapping[str, Any]) -> Any:
    """A field with a default may be missing, so that an archive outlives the adding of one."""
    fields = dict(own)
    for column in columns:
        shape = own.get(name_of(column)) or shape_of(column)
        shape = shape | None if column.null else shape
        optional = column.name != "uid" and (column.has_default() or column.blank or column.null)
        fields[name_of(column)] = NotRequired[shape] if optional else shape
    row = TypedDict("Row", fields)  # type: ignore[misc]
    return with_config(ConfigDict(extra="forbid", strict=True, allow_inf_nan=False))(row)
