"""The names of a word's views, kept apart so that `semchange --help` loads no tables."""

VIEWS = (
    *("senses", "uses", "cloud", "timeline", "frequency", "distance", "heat-map"),
    *("concordance", "neighbours", "definitions", "first-uses", "validation"),
    *("collocates", "rivals"),
)
# The word classes that collocates can be limited to.
CLASSES = ("noun", "verb", "adjective", "adverb", "name", "any")
WIDEST_WINDOW = 15
# The orders of a concordance.
ORDERS = {"year": "Year and text", "left": "Left context", "right": "Right context"}
