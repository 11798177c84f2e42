"""The `semchange` command."""

import io
import sys
from collections.abc import Sequence

from sc_core.cli.parser import make_parser
from sc_core.cli.reporter import Reporter
from sc_core.runtime import cluster
from sc_core.runtime.errors import UserError


def main(arguments: Sequence[str] | None = None) -> int:
    reporter = Reporter()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    try:
        args = make_parser().parse_args(arguments)
        with cluster.using(args.scheduler):
            output = args.run(args, reporter)
    except (UserError, OSError) as error:
        reporter.notice(f"semchange: {error}")
        return 2 if isinstance(error, UserError) else 1
    except KeyboardInterrupt:
        return 130
    reporter.clear()
    sys.stdout.write(output)
    return 0
