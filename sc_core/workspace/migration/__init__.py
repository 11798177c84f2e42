"""Bringing stored work from an earlier format up to date."""
