import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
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
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
            options={
                "ordering": ("-number",),
            },
        ),
    ]
