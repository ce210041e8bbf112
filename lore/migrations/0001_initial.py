"""The wiki, the recaps and the search index come from the campaigns app."""

from django.db import migrations, models

from foundation.db.moving import MoveModel

WIKI = ["page", "pagelink", "pagename", "pagereader", "pagerevision", "pagetag", "picture", "pictureuse", "handout"]
WITH_UIDS = [*WIKI, "recap", "note"]


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0008_secret_tags_and_aliases")]
    operations = [
        *(MoveModel("campaigns", name) for name in [*WITH_UIDS, "searchbacklog", "searchindex", "searchterm"]),
        *(migrations.RemoveConstraint(name, f"campaigns_{name}_uid") for name in WITH_UIDS),
        *(
            migrations.AddConstraint(name, models.UniqueConstraint(fields=("campaign", "uid"), name=f"lore_{name}_uid"))
            for name in WITH_UIDS
        ),
    ]
