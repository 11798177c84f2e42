"""The choices that all pages share."""
