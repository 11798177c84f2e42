"""Where the product's own files and the user's files live."""

import os
from pathlib import Path

import platformdirs

_PACKAGE = Path(__file__).resolve().parents[1]

# A wheel carries app.py, pages/ and assets/ inside the package; a checkout has them beside it.
APP_ROOT = _PACKAGE / "_app" if (_PACKAGE / "_app").is_dir() else _PACKAGE.parent
ASSETS = APP_ROOT / "assets"


def typed_path(text: str) -> Path:
    """Expand ~ to the home folder. Path.expanduser would raise on a ~name that is no user's."""
    return Path(os.path.expanduser(text))  # noqa: PTH111


def home() -> Path:
    """Return the folder for all that the product stores."""
    chosen = os.environ.get("SEMCHANGE_HOME")
    return (
        typed_path(chosen).absolute() if chosen else platformdirs.user_data_path("semchange", False)
    )


def cache_folder(kind: str) -> Path:
    """Return a folder for files that can be rebuilt, so that deleting it loses nothing."""
    folder = home() / "cache" / kind
    folder.mkdir(parents=True, exist_ok=True)
    return folder
