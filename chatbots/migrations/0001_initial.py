import uuid

import django.utils.timezone
from django.db import migrations, models

import chatbots.models.studies


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="ApiKey",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=60)),
                ("digest", models.CharField(max_length=64, unique=True)),
                ("ending", models.CharField(max_length=4)),
                ("per_minute", models.PositiveIntegerField()),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("last_used_on", models.DateField(null=True)),
            ],
            options={
                "ordering": ("-pk",),
            },
        ),
        migrations.CreateModel(
            name="ExtendedPair",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("post", models.TextField()),
                ("key", models.BigIntegerField()),
            ],
        ),
        migrations.CreateModel(
            name="ExtraNetwork",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=20)),
            ],
        ),
        migrations.CreateModel(
            name="LivePointer",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("part", models.CharField(default="ranker", max_length=20)),
                ("is_held", models.BooleanField(default=False)),
            ],
        ),
        migrations.CreateModel(
            name="Rater",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField()),
                (
                    "token",
                    models.CharField(
                        default=chatbots.models.studies.new_secret, max_length=32, unique=True
                    ),
                ),
                (
                    "shuffle",
                    models.CharField(default=chatbots.models.studies.new_secret, max_length=32),
                ),
                (
                    "knowledge",
                    models.CharField(
                        choices=[
                            ("well", "Very well"),
                            ("somewhat", "Somewhat"),
                            ("hardly", "Hardly at all"),
                        ],
                        max_length=8,
                    ),
                ),
                ("is_excluded", models.BooleanField(default=False)),
            ],
        ),
        migrations.CreateModel(
            name="RaterLink",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "token",
                    models.CharField(
                        default=chatbots.models.studies.new_secret, max_length=32, unique=True
                    ),
                ),
                ("note", models.CharField(blank=True, max_length=80)),
            ],
        ),
        migrations.CreateModel(
            name="Rating",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "criterion",
                    models.CharField(
                        choices=[
                            ("naturalness", "Naturalness"),
                            ("characterness", "Characterness"),
                            ("grade", "Grade"),
                            ("emotion", "Emotion"),
                        ],
                        max_length=13,
                    ),
                ),
                ("value", models.PositiveSmallIntegerField()),
                ("rated_at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
        ),
        migrations.CreateModel(
            name="ReplyCount",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("day", models.DateField()),
                ("method", models.CharField(max_length=20)),
                ("step", models.PositiveSmallIntegerField()),
                ("replies", models.PositiveIntegerField(default=0)),
                ("confident", models.PositiveIntegerField(default=0)),
            ],
        ),
        migrations.CreateModel(
            name="Round",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                ("player", models.UUIDField()),
                ("fan_side", models.PositiveSmallIntegerField()),
                ("version", models.PositiveIntegerField()),
                ("is_unseen", models.BooleanField()),
                ("is_right", models.BooleanField(null=True)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
        ),
        migrations.CreateModel(
            name="Snapshot",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("figures", models.JSONField()),
                ("mark", models.CharField(max_length=100)),
                ("taken_at", models.DateTimeField()),
                ("rests_until", models.DateTimeField()),
            ],
        ),
        migrations.CreateModel(
            name="Study",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=80)),
                (
                    "protocol",
                    models.CharField(
                        choices=[
                            ("2018", "2018: naturalness and character-ness"),
                            ("2019", "2019: graded top tens"),
                        ],
                        max_length=4,
                    ),
                ),
                ("instructions", models.TextField(blank=True)),
                ("seed", models.PositiveIntegerField(default=0)),
                ("preset", models.CharField(max_length=10)),
                ("prepared_at", models.DateTimeField(null=True)),
                ("trained_pairs", models.PositiveIntegerField(default=0)),
                ("error", models.TextField(blank=True)),
                ("is_closed", models.BooleanField(default=False)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
        ),
        migrations.CreateModel(
            name="StudyItem",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("reply", "Reply"),
                            ("question", "Question"),
                            ("answer", "Answer"),
                        ],
                        default="reply",
                        max_length=8,
                    ),
                ),
                ("code", models.CharField(default=chatbots.models.studies.new_code, max_length=16)),
                ("text", models.TextField(blank=True)),
                ("predicted_emotion", models.CharField(blank=True, max_length=10)),
            ],
        ),
        migrations.CreateModel(
            name="StudyOutput",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("rank", models.PositiveSmallIntegerField()),
            ],
        ),
        migrations.CreateModel(
            name="StudySystem",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.PositiveSmallIntegerField(
                        choices=[
                            (1, "Ranker"),
                            (2, "Generator"),
                            (3, "Outside Generator"),
                            (4, "Outside"),
                            (5, "Reranker"),
                            (6, "Gold"),
                        ]
                    ),
                ),
                ("name", models.CharField(max_length=40)),
                ("method", models.CharField(blank=True, max_length=20)),
                ("diversity", models.FloatField(null=True)),
            ],
            options={
                "ordering": ("kind", "pk"),
            },
        ),
        migrations.CreateModel(
            name="StudyTopic",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveSmallIntegerField()),
            ],
        ),
        migrations.CreateModel(
            name="SurveyResponse",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("usability", models.PositiveSmallIntegerField(null=True)),
                ("willingness", models.PositiveSmallIntegerField(null=True)),
                ("enjoyment", models.PositiveSmallIntegerField(null=True)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
        ),
        migrations.CreateModel(
            name="Version",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("part", models.CharField(default="ranker", max_length=20)),
                ("number", models.PositiveIntegerField()),
                ("bundle", models.CharField(max_length=64, unique=True)),
                ("change", models.PositiveBigIntegerField()),
                ("pairs", models.PositiveIntegerField()),
                ("seconds", models.FloatField()),
                ("encoder_problem", models.TextField(blank=True)),
                ("checked_questions", models.PositiveIntegerField(default=0)),
                ("quality", models.FloatField(null=True)),
                ("live_quality", models.FloatField(null=True)),
                ("is_refused", models.BooleanField(default=False)),
                ("methods", models.JSONField(default=list)),
                ("emotions", models.JSONField(null=True)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
            options={
                "ordering": ("-number",),
            },
        ),
        migrations.CreateModel(
            name="Weighing",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("version", models.PositiveIntegerField()),
            ],
        ),
    ]
