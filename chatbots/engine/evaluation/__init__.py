"""Measuring bots, and learning from what is measured."""
