from django.db import migrations


class Migration(migrations.Migration):
    """Changes rows and a table, and cannot be run backwards."""

    dependencies = (("roleplay", "0001_initial"),)
    operations = (
        migrations.RunSQL("UPDATE roleplay_revision SET text = text || '!'"),
        migrations.RunSQL("ALTER TABLE roleplay_revision ADD COLUMN loudness integer"),
    )
