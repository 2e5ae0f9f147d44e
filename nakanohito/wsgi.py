import gc
import os

from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "nakanohito.settings")
# At Python's default of 700, each request sets off many collections, and now and then one that
# walks every pair of every loaded bot.
gc.set_threshold(50_000, 20, 100)
application = get_wsgi_application()

# After Django is set up, since it imports models.
from chatbots.actions.usage import start_saving_usage  # noqa: E402
from chatbots.copies import start_dropping_copies  # noqa: E402
from chatbots.warmth import start_keeping_warm  # noqa: E402

start_keeping_warm()
start_saving_usage()
start_dropping_copies()
