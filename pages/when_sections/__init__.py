"""The parts of the When page."""
