from django.db import models

from campaigns.core.sessions import GameSession
from lore.search.models import SearchIndex
from lore.wiki.references import LONGEST_KEY


class Mention(models.Model):
    """A name that came up in a log entry, a note or a recap. It is derived, and is built again with the search index.

    Which page it means is decided for each reader, so a page that is written later finds its past.
    """

    index = models.ForeignKey(SearchIndex, on_delete=models.CASCADE, related_name="+", db_index=False)
    source = models.CharField(max_length=12)  # these three are as in `SearchTerm`
    row = models.BigIntegerField()
    readers = models.BigIntegerField()
    private = models.BooleanField()  # kept from a GM who views as that reader
    key = models.CharField(max_length=LONGEST_KEY)  # as in `PageName`, or @ and a character's id
    way = models.CharField(max_length=10)
    session = models.ForeignKey(
        GameSession, null=True, on_delete=models.DO_NOTHING, related_name="+", db_index=False, db_constraint=False
    )
    at = models.DateTimeField()

    class Meta:
        indexes = [
            models.Index(fields=["index", "key", "readers", "session", "way"], name="mention_by_key"),
            models.Index(fields=["source", "row"], name="mention_by_row"),
        ]
