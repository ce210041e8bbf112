"""Which other topics have anything on a page. Most have nothing, and asking each would double the page's time."""

from functools import cache

from django.db.models import Model

from foundation.db.lookups import run
from foundation.registry import Registry
from lore.wiki.models import Page, PageName

# Models whose rows point to a page, or name it by a `key` as links do.
ATTACHMENTS: Registry[type[Model]] = Registry("attachment of a page", lambda model: model._meta.label)


def missing_from(page: Page) -> frozenset[type[Model]]:
    """Those with no row for it, whoever asks. That would tell of secrets, so it only decides what is worth a query."""
    [found] = run(_question(), [page.pk])
    return frozenset(model for model, exists in zip(ATTACHMENTS.values(), found, strict=True) if not exists)


@cache
def _question() -> str:
    answers = ", ".join(map(_has_any, ATTACHMENTS.values()))
    return f"SELECT {answers} FROM {Page._meta.db_table} AS page WHERE id = %s"


def _has_any(model: type[Model]) -> str:
    tests = [f"{field.column} = page.id" for field in model._meta.concrete_fields if field.related_model is Page]
    names = f'SELECT "key" FROM {PageName._meta.db_table} WHERE page_id = page.id'
    by_name = f'campaign_id = page.campaign_id AND "key" IN ({names})'
    return " OR ".join(f"EXISTS (SELECT 1 FROM {model._meta.db_table} WHERE {test})" for test in tests or [by_name])
