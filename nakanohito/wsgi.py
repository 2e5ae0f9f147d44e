import os

from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "nakanohito.settings")
application = get_wsgi_application()

# After Django is set up, since it imports models.
from chatbots.warmth import start_keeping_warm  # noqa: E402

start_keeping_warm()
