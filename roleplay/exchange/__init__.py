"""Pairs to and from files."""
