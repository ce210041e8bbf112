"""What a validator found wrong, in our own words. Its wording is for programmers, and never reaches a user."""

from collections.abc import Mapping
from typing import Any

MISFIT = "This is not a value that can go here."

# By pydantic's type of error, with the names in its context.
BOUNDS = {
    "greater_than_equal": "This must be at least {ge:,}.",
    "greater_than": "This must be more than {gt:,}.",
    "less_than_equal": "This must be at most {le:,}.",
    "less_than": "This must be less than {lt:,}.",
    "string_too_long": "Keep it to {max_length:,} characters.",
    "string_too_short": "This cannot be empty.",
    "too_long": "List at most {max_length:,}.",
    "too_short": "List at least {min_length:,}.",
    "missing": "This is missing.",
    "extra_forbidden": "This does not belong here.",
    "string_pattern_mismatch": "This is not in the right form.",
    "enum": "This must be {expected}.",
    "literal_error": "This must be {expected}.",
    "json_invalid": "This is not JSON.",
    "value_error": "{error}",  # which one of our own validators wrote
}
# By the first word of the type, as in `int_parsing` and `int_type`.
KINDS = {
    "int": "a whole number",
    "float": "a number",
    "finite": "a number",
    "bool": "true or false",
    "string": "text",
    "list": "a list",
    "tuple": "a list",
    "dict": "an object",
    "model": "an object",
    "date": "a date",
    "datetime": "a date and time",
    "time": "a time of day",
}


def complaint(error: Mapping[str, Any]) -> str:
    """One sentence for one of `ValidationError.errors()`."""
    kind, context = error["type"], error.get("ctx", {})
    if kind == "string_too_short" and context["min_length"] > 1:
        return f"Write at least {context['min_length']:,} characters."
    if kind in BOUNDS:
        try:
            return BOUNDS[kind].format(**context)
        except (KeyError, ValueError):  # A bound that is not a number, such as a date.
            return MISFIT
    wanted = KINDS.get(kind.partition("_")[0])
    return f"This must be {wanted}." if wanted else MISFIT
