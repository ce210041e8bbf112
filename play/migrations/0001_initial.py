import django.db.models.deletion
from django.db import migrations, models

import campaigns.log.journaled
import foundation.ids


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("campaigns", "0001_initial"),
        ("characters", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Scene",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("uid", foundation.ids.IdField(default=foundation.ids.random_id, max_length=12)),
                ("showing", models.BooleanField(default=False)),
                ("picture", models.CharField(blank=True, max_length=40)),
                ("width", models.PositiveIntegerField()),
                ("height", models.PositiveIntegerField()),
                ("stored_layout", models.JSONField()),
                (
                    "campaign",
                    models.ForeignKey(
                        db_index=False, on_delete=django.db.models.deletion.CASCADE, to="campaigns.campaign"
                    ),
                ),
            ],
            options={
                "ordering": ["-pk"],
                "abstract": False,
            },
            bases=(models.Model, campaigns.log.journaled.Journaled),
        ),
        migrations.CreateModel(
            name="Stash",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("uid", foundation.ids.IdField(default=foundation.ids.random_id, max_length=12)),
                ("contents", models.JSONField(default=dict)),
                ("shop_open", models.BooleanField(default=True)),
                ("resale_percent", models.PositiveSmallIntegerField(default=50)),
                ("open_fight", models.CharField(blank=True, max_length=12)),
                (
                    "campaign",
                    models.ForeignKey(
                        db_index=False, on_delete=django.db.models.deletion.CASCADE, to="campaigns.campaign"
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
            bases=(models.Model, campaigns.log.journaled.Journaled),
        ),
        migrations.CreateModel(
            name="Token",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("uid", foundation.ids.IdField(default=foundation.ids.random_id, max_length=12)),
                ("x", models.PositiveIntegerField(null=True)),
                ("y", models.PositiveIntegerField(null=True)),
                (
                    "campaign",
                    models.ForeignKey(
                        db_index=False, on_delete=django.db.models.deletion.CASCADE, to="campaigns.campaign"
                    ),
                ),
                (
                    "character",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="characters.character"
                    ),
                ),
                (
                    "scene",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="tokens",
                        to="play.scene",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
            bases=(models.Model, campaigns.log.journaled.Journaled),
        ),
        migrations.CreateModel(
            name="Encounter",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("uid", foundation.ids.IdField(default=foundation.ids.random_id, max_length=12)),
                ("stage", models.CharField(default="prepared", max_length=10)),
                ("plan", models.JSONField()),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "campaign",
                    models.ForeignKey(
                        db_index=False, on_delete=django.db.models.deletion.CASCADE, to="campaigns.campaign"
                    ),
                ),
            ],
            options={
                "ordering": ["-created_at", "-pk"],
                "abstract": False,
                "constraints": [
                    models.UniqueConstraint(fields=("campaign", "uid"), name="play_encounter_uid"),
                    models.UniqueConstraint(
                        condition=models.Q(("stage", "running")), fields=("campaign",), name="one_fight_at_a_time"
                    ),
                ],
            },
            bases=(models.Model, campaigns.log.journaled.Journaled),
        ),
        migrations.CreateModel(
            name="Preparation",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("uid", foundation.ids.IdField(default=foundation.ids.random_id, max_length=12)),
                ("notes", models.TextField(blank=True)),
                ("links", models.JSONField(default=list)),
                (
                    "campaign",
                    models.ForeignKey(
                        db_index=False, on_delete=django.db.models.deletion.CASCADE, to="campaigns.campaign"
                    ),
                ),
                (
                    "session",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="campaigns.gamesession",
                    ),
                ),
            ],
            options={
                "abstract": False,
                "constraints": [
                    models.UniqueConstraint(fields=("campaign", "uid"), name="play_preparation_uid"),
                    models.UniqueConstraint(
                        condition=models.Q(("session", None)), fields=("campaign",), name="one_coming_session"
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="Prop",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("uid", foundation.ids.IdField(default=foundation.ids.random_id, max_length=12)),
                ("kind_slug", models.SlugField(db_index=False)),
                ("name", models.CharField(max_length=120)),
                (
                    "shown",
                    models.CharField(
                        choices=[("hidden", "GM only"), ("revealed", "Revealed"), ("table", "On the table")],
                        default="hidden",
                        max_length=10,
                    ),
                ),
                ("notes", models.TextField(blank=True)),
                ("gm_notes", models.TextField(blank=True)),
                ("stored_sheet", models.JSONField()),
                (
                    "campaign",
                    models.ForeignKey(
                        db_index=False, on_delete=django.db.models.deletion.CASCADE, to="campaigns.campaign"
                    ),
                ),
            ],
            options={
                "abstract": False,
                "constraints": [models.UniqueConstraint(fields=("campaign", "uid"), name="play_prop_uid")],
            },
            bases=(models.Model, campaigns.log.journaled.Journaled),
        ),
        migrations.CreateModel(
            name="RandomTable",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("uid", foundation.ids.IdField(default=foundation.ids.random_id, max_length=12)),
                ("name", models.CharField(max_length=120)),
                ("key", models.TextField()),
                ("folded", models.TextField()),
                ("former_names", models.JSONField(default=list)),
                ("note", models.TextField(blank=True)),
                ("dice", models.TextField()),
                ("weighted", models.BooleanField(default=False)),
                ("stored_rows", models.JSONField()),
                ("row_count", models.PositiveIntegerField()),
                ("calls", models.JSONField(default=list)),
                ("shared", models.BooleanField(default=False)),
                ("revision", models.PositiveIntegerField(default=0)),
                (
                    "campaign",
                    models.ForeignKey(
                        db_index=False, on_delete=django.db.models.deletion.CASCADE, to="campaigns.campaign"
                    ),
                ),
            ],
            options={
                "ordering": ["folded"],
                "abstract": False,
                "constraints": [
                    models.UniqueConstraint(fields=("campaign", "uid"), name="play_randomtable_uid"),
                    models.UniqueConstraint(fields=("campaign", "key"), name="one_random_table_by_a_name"),
                ],
            },
        ),
        migrations.CreateModel(
            name="Run",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("uid", foundation.ids.IdField(default=foundation.ids.random_id, max_length=12)),
                ("setup", models.JSONField()),
                ("record", models.JSONField()),
                (
                    "actor",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="runs", to="characters.character"
                    ),
                ),
                (
                    "campaign",
                    models.ForeignKey(
                        db_index=False, on_delete=django.db.models.deletion.CASCADE, to="campaigns.campaign"
                    ),
                ),
                (
                    "starter",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="campaigns.member"
                    ),
                ),
                (
                    "waits_on",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="characters.character",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
                "abstract": False,
                "constraints": [models.UniqueConstraint(fields=("campaign", "uid"), name="play_run_uid")],
            },
        ),
        migrations.CreateModel(
            name="SavedRoll",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("uid", foundation.ids.IdField(default=foundation.ids.random_id, max_length=12)),
                ("name", models.CharField(max_length=40)),
                ("expression", models.CharField(max_length=500)),
                (
                    "campaign",
                    models.ForeignKey(
                        db_index=False, on_delete=django.db.models.deletion.CASCADE, to="campaigns.campaign"
                    ),
                ),
                (
                    "member",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="saved_rolls", to="campaigns.member"
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
                "abstract": False,
                "constraints": [models.UniqueConstraint(fields=("campaign", "uid"), name="play_savedroll_uid")],
            },
        ),
        migrations.AddConstraint(
            model_name="scene",
            constraint=models.UniqueConstraint(fields=("campaign", "uid"), name="play_scene_uid"),
        ),
        migrations.AddConstraint(
            model_name="scene",
            constraint=models.UniqueConstraint(
                condition=models.Q(("showing", True)), fields=("campaign",), name="one_scene_at_a_time"
            ),
        ),
        migrations.AddConstraint(
            model_name="stash",
            constraint=models.UniqueConstraint(fields=("campaign", "uid"), name="play_stash_uid"),
        ),
        migrations.AddConstraint(
            model_name="token",
            constraint=models.UniqueConstraint(fields=("campaign", "uid"), name="play_token_uid"),
        ),
        migrations.AddConstraint(
            model_name="token",
            constraint=models.UniqueConstraint(fields=("scene", "character"), name="one_token_each"),
        ),
    ]
