"""Starting the dashboard's server."""

import argparse
import runpy
import subprocess
import sys

from sc_core.cli.reporter import Reporter
from sc_core.runtime.errors import UserError
from sc_core.runtime.paths import APP_ROOT


def open_dashboard(args: argparse.Namespace, reporter: Reporter) -> str:
    from sc_core.corpus.builtin import DEFAULT_CORPUS

    if args.port is not None and not 0 < args.port < 65536:
        raise UserError("The port must be from 1 to 65535.")
    # Streamlit reads the .streamlit folder beside app.py, whatever the working folder is.
    flags = [f"--server.port={args.port}"] if args.port else []
    flags += ["--server.headless=true"] if args.no_browser else []
    if args.public:
        flags += ["--server.address=0.0.0.0", "--client.showErrorDetails=none"]
        # Without its own name, Streamlit asks an outside service for this machine's address.
        flags += [f"--browser.serverAddress={args.public}"]
        flags += [
            f"--server.allowedHosts={name}" for name in (args.public, "localhost", "127.0.0.1")
        ]
    # The default corpus is indexed while the server and the browser start.
    indexing = f"from sc_core.corpus.store import open_corpus; open_corpus({DEFAULT_CORPUS!r})"
    subprocess.Popen([sys.executable, "-P", "-c", indexing], stderr=subprocess.DEVNULL)
    sys.argv = ["streamlit", "run", str(APP_ROOT / "app.py"), *flags]
    runpy.run_module("streamlit", run_name="__main__")
    return ""
