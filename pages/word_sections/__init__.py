"""The parts of the Word page."""
