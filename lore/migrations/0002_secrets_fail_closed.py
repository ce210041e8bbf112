from django.db import migrations

from lore.wiki.upgrading import upgrade


class Migration(migrations.Migration):
    dependencies = [("lore", "0001_initial")]
    operations = [migrations.RunPython(lambda apps, _: upgrade(apps), migrations.RunPython.noop)]
