"""The longer jobs that start from a word's senses, and take their place on the page."""
