"""Drops the search index. It is built again by itself, and then has the mentions in what was played before."""

from django.apps.registry import Apps
from django.db import migrations


def drop_the_index(apps: Apps, editor: object) -> None:
    for name in ("SearchIndex", "SearchTerm"):
        apps.get_model("lore", name).objects.all().delete()


class Migration(migrations.Migration):
    dependencies = [("lore", "0003_reveals")]
    operations = [migrations.RunPython(drop_the_index, migrations.RunPython.noop)]
