from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("foundation", "0001_initial")]
    operations = [migrations.RemoveField("job", "member"), migrations.RemoveField("job", "role")]
