"""Pairs in, bundle out; question in, reply out. No Django or Celery."""
