from django.apps.registry import Apps
from django.db import migrations

from lore.wiki import upgrading


def upgrade(apps: Apps, schema_editor: object) -> None:
    upgrading.upgrade(apps)


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0004_secrets_in_notes_and_links")]

    operations = [migrations.RunPython(upgrade, migrations.RunPython.noop)]
