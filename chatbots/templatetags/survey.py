"""Lets `roleplay`'s pages, which cannot import this app, invite fans to the survey."""

from django import template

from chatbots.queries.survey import is_invited

register = template.Library()
register.simple_tag(is_invited, name="is_invited_to_survey")
