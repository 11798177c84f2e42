"""Semantic Change Explorer: how word meanings differ between periods or domains."""

import lazy_loader

# The names in __init__.pyi are imported on first use, so that `semchange --help` is quick.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
