"""A study: periods, a filter and settings, and the record of how its results were made."""
