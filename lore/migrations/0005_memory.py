import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

import campaigns.log.journaled
import foundation.ids


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0011_memory"),
        ("characters", "0002_bestiary"),
        ("lore", "0004_index_again"),
    ]

    operations = [
        migrations.AddField(
            model_name="page",
            name="picture",
            field=foundation.ids.IdField(blank=True, max_length=12),
        ),
        migrations.AddField(
            model_name="page",
            name="secret_picture",
            field=foundation.ids.IdField(blank=True, max_length=12),
        ),
        migrations.AddField(
            model_name="page",
            name="secret_status",
            field=models.CharField(
                blank=True, choices=[("alive", "Alive"), ("dead", "Dead"), ("missing", "Missing")], max_length=10
            ),
        ),
        migrations.AddField(
            model_name="page",
            name="status",
            field=models.CharField(
                blank=True, choices=[("alive", "Alive"), ("dead", "Dead"), ("missing", "Missing")], max_length=10
            ),
        ),
        migrations.AlterField(
            model_name="pictureuse",
            name="place",
            field=models.CharField(
                choices=[
                    ("open", "Open"),
                    ("secret", "Secret"),
                    ("past", "Past"),
                    ("face", "Face"),
                    ("secretface", "Secret Face"),
                    ("map", "Map"),
                    ("secretmap", "Secret Map"),
                    ("pastmap", "Past Map"),
                ],
                max_length=10,
            ),
        ),
        migrations.CreateModel(
            name="Clue",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("uid", foundation.ids.IdField(default=foundation.ids.random_id, max_length=12)),
                ("text", models.CharField(max_length=1000)),
                ("ticked_at", models.DateTimeField(null=True)),
                (
                    "campaign",
                    models.ForeignKey(
                        db_index=False, on_delete=django.db.models.deletion.CASCADE, to="campaigns.campaign"
                    ),
                ),
                (
                    "session",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="campaigns.gamesession",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="ClueLink",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("uid", foundation.ids.IdField(default=foundation.ids.random_id, max_length=12)),
                ("key", models.CharField(max_length=200)),
                (
                    "campaign",
                    models.ForeignKey(
                        db_index=False, on_delete=django.db.models.deletion.CASCADE, to="campaigns.campaign"
                    ),
                ),
                (
                    "clue",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="links", to="lore.clue"
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Death",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("uid", foundation.ids.IdField(default=foundation.ids.random_id, max_length=12)),
                ("story_time", models.BigIntegerField()),
                ("witnessed", models.BooleanField(default=False)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "campaign",
                    models.ForeignKey(
                        db_index=False, on_delete=django.db.models.deletion.CASCADE, to="campaigns.campaign"
                    ),
                ),
                (
                    "character",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="death",
                        to="characters.character",
                    ),
                ),
                (
                    "page",
                    models.OneToOneField(
                        null=True, on_delete=django.db.models.deletion.CASCADE, related_name="death", to="lore.page"
                    ),
                ),
                (
                    "session",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="campaigns.gamesession",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Discovery",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("uid", foundation.ids.IdField(default=foundation.ids.random_id, max_length=12)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("game_time", models.BigIntegerField(default=0)),
                ("entry", foundation.ids.IdField(blank=True, max_length=12)),
                (
                    "campaign",
                    models.ForeignKey(
                        db_index=False, on_delete=django.db.models.deletion.CASCADE, to="campaigns.campaign"
                    ),
                ),
                (
                    "clue",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="discoveries", to="lore.clue"
                    ),
                ),
                (
                    "member",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.CASCADE, related_name="+", to="campaigns.member"
                    ),
                ),
                (
                    "passed_on_by",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.RESTRICT, related_name="+", to="campaigns.member"
                    ),
                ),
                (
                    "session",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="campaigns.gamesession",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "discoveries",
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Fact",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("uid", foundation.ids.IdField(default=foundation.ids.random_id, max_length=12)),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("in", "In"),
                            ("belongs", "Belongs"),
                            ("named", "Named"),
                            ("map", "Map"),
                            ("pin", "Pin"),
                        ],
                        max_length=10,
                    ),
                ),
                ("words", models.CharField(blank=True, max_length=60)),
                ("secret", models.BooleanField(default=False)),
                ("picture", foundation.ids.IdField(blank=True, max_length=12)),
                ("on_map", foundation.ids.IdField(blank=True, max_length=12)),
                ("x", models.FloatField(default=0)),
                ("y", models.FloatField(default=0)),
                ("told_in", foundation.ids.IdField(blank=True, max_length=12)),
                ("removed", models.BooleanField(default=False)),
                ("changed_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "campaign",
                    models.ForeignKey(
                        db_index=False, on_delete=django.db.models.deletion.CASCADE, to="campaigns.campaign"
                    ),
                ),
                (
                    "source",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="facts", to="lore.page"
                    ),
                ),
                (
                    "target",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.CASCADE, related_name="+", to="lore.page"
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
            bases=(models.Model, campaigns.log.journaled.Journaled),
        ),
        migrations.CreateModel(
            name="Join",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("uid", foundation.ids.IdField(default=foundation.ids.random_id, max_length=12)),
                ("known_as", models.CharField(blank=True, max_length=120)),
                ("before_death", models.JSONField(default=list)),
                (
                    "campaign",
                    models.ForeignKey(
                        db_index=False, on_delete=django.db.models.deletion.CASCADE, to="campaigns.campaign"
                    ),
                ),
                (
                    "character",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, related_name="join", to="characters.character"
                    ),
                ),
                (
                    "page",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, related_name="join", to="lore.page"
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Mention",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("source", models.CharField(max_length=12)),
                ("row", models.BigIntegerField()),
                ("readers", models.BigIntegerField()),
                ("private", models.BooleanField()),
                ("key", models.CharField(max_length=200)),
                ("way", models.CharField(max_length=10)),
                ("at", models.DateTimeField()),
                (
                    "index",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="lore.searchindex",
                    ),
                ),
                (
                    "session",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="campaigns.gamesession",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Objective",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("uid", foundation.ids.IdField(default=foundation.ids.random_id, max_length=12)),
                ("text", models.CharField(max_length=300)),
                (
                    "outcome",
                    models.CharField(
                        choices=[("open", "Open"), ("done", "Done"), ("failed", "Failed")],
                        default="open",
                        max_length=10,
                    ),
                ),
                ("secret", models.BooleanField(default=False)),
                ("position", models.PositiveIntegerField()),
                ("entry", models.CharField(blank=True, max_length=12)),
                (
                    "campaign",
                    models.ForeignKey(
                        db_index=False, on_delete=django.db.models.deletion.CASCADE, to="campaigns.campaign"
                    ),
                ),
                (
                    "page",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="objectives", to="lore.page"
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Occasion",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("uid", foundation.ids.IdField(default=foundation.ids.random_id, max_length=12)),
                ("title", models.CharField(max_length=120)),
                ("note", models.TextField(blank=True, max_length=1000)),
                ("day", models.BigIntegerField()),
                ("minute", models.IntegerField(null=True)),
                ("unit", models.CharField(blank=True, max_length=5)),
                ("every", models.IntegerField(default=1)),
                ("moon", models.CharField(blank=True, max_length=40)),
                ("phase", models.CharField(default="full", max_length=15)),
                ("last_day", models.BigIntegerField(null=True)),
                ("secret", models.BooleanField(default=False)),
                (
                    "campaign",
                    models.ForeignKey(
                        db_index=False, on_delete=django.db.models.deletion.CASCADE, to="campaigns.campaign"
                    ),
                ),
                (
                    "page",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.CASCADE, related_name="occasions", to="lore.page"
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
            bases=(models.Model, campaigns.log.journaled.Journaled),
        ),
        migrations.CreateModel(
            name="ProgressClock",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("uid", foundation.ids.IdField(default=foundation.ids.random_id, max_length=12)),
                ("name", models.CharField(max_length=80)),
                ("segments", models.PositiveSmallIntegerField()),
                ("filled", models.IntegerField(default=0)),
                ("shown", models.BooleanField(default=False)),
                ("put_away", models.BooleanField(default=False)),
                ("every", models.PositiveIntegerField(default=0)),
                (
                    "unit",
                    models.CharField(
                        choices=[("round", "Round"), ("minute", "Minute"), ("hour", "Hour"), ("day", "Day")],
                        default="day",
                        max_length=10,
                    ),
                ),
                ("interval", models.PositiveBigIntegerField(default=0)),
                ("since", models.BigIntegerField(default=0)),
                ("started_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("entry", models.CharField(blank=True, max_length=12)),
                (
                    "campaign",
                    models.ForeignKey(
                        db_index=False, on_delete=django.db.models.deletion.CASCADE, to="campaigns.campaign"
                    ),
                ),
                (
                    "page",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="progress_clocks",
                        to="lore.page",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.AddIndex(
            model_name="clue",
            index=models.Index(fields=["campaign", "ticked_at"], name="clue_by_tick"),
        ),
        migrations.AddIndex(
            model_name="clue",
            index=models.Index(fields=["campaign", "session", "ticked_at"], name="clue_by_session"),
        ),
        migrations.AddConstraint(
            model_name="clue",
            constraint=models.UniqueConstraint(fields=("campaign", "uid"), name="lore_clue_uid"),
        ),
        migrations.AddIndex(
            model_name="cluelink",
            index=models.Index(fields=["campaign", "key"], name="clue_link_by_key"),
        ),
        migrations.AddConstraint(
            model_name="cluelink",
            constraint=models.UniqueConstraint(fields=("campaign", "uid"), name="lore_cluelink_uid"),
        ),
        migrations.AddConstraint(
            model_name="death",
            constraint=models.UniqueConstraint(fields=("campaign", "uid"), name="lore_death_uid"),
        ),
        migrations.AddIndex(
            model_name="discovery",
            index=models.Index(fields=["campaign", "id"], name="discovery_in_order"),
        ),
        migrations.AddConstraint(
            model_name="discovery",
            constraint=models.UniqueConstraint(fields=("campaign", "uid"), name="lore_discovery_uid"),
        ),
        migrations.AddIndex(
            model_name="fact",
            index=models.Index(fields=["campaign", "kind", "id"], name="fact_by_kind"),
        ),
        migrations.AddConstraint(
            model_name="fact",
            constraint=models.UniqueConstraint(fields=("campaign", "uid"), name="lore_fact_uid"),
        ),
        migrations.AddConstraint(
            model_name="join",
            constraint=models.UniqueConstraint(fields=("campaign", "uid"), name="lore_join_uid"),
        ),
        migrations.AddIndex(
            model_name="mention",
            index=models.Index(fields=["index", "key", "readers", "session", "way"], name="mention_by_key"),
        ),
        migrations.AddIndex(
            model_name="mention",
            index=models.Index(fields=["source", "row"], name="mention_by_row"),
        ),
        migrations.AddConstraint(
            model_name="objective",
            constraint=models.UniqueConstraint(fields=("campaign", "uid"), name="lore_objective_uid"),
        ),
        migrations.AddIndex(
            model_name="occasion",
            index=models.Index(fields=["campaign", "unit", "day"], name="occasion_by_day"),
        ),
        migrations.AddConstraint(
            model_name="occasion",
            constraint=models.UniqueConstraint(fields=("campaign", "uid"), name="lore_occasion_uid"),
        ),
        migrations.AddIndex(
            model_name="progressclock",
            index=models.Index(fields=["campaign", "put_away", "id"], name="progress_clock_in_order"),
        ),
        migrations.AddConstraint(
            model_name="progressclock",
            constraint=models.UniqueConstraint(fields=("campaign", "uid"), name="lore_progressclock_uid"),
        ),
    ]
