from django.db import migrations

from tablekeep.personal.forgetting import forget_those_deleted


class Migration(migrations.Migration):
    dependencies = [("tablekeep", "0001_initial"), ("characters", "0001_initial")]
    operations = [migrations.RunPython(lambda apps, _: forget_those_deleted(apps), migrations.RunPython.noop)]
