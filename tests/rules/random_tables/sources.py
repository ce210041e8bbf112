"""Tables as people paste or upload them."""

import io
import json

from openpyxl import Workbook

from rules.random_tables.drafts import settle
from rules.random_tables.reading import read_text


def read(text):
    return settle(read_text(text))


def warnings(text):
    return [str(remark) for remark in read(text).remarks]


def workbook(*rows, more=None):
    book, out = Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    if more:
        book.create_sheet(more).append(["1", "Other"])
    book.save(out)
    return out.getvalue()


def foundry(*results, **fields):
    return read(json.dumps({"name": "Finds [old]", "results": list(results), **fields}))
