"""Running `caipan` commands in this process, on an installation's settings."""

import logging
import os

from click.testing import CliRunner

from app.cli import main


def caipan(environment, *arguments):
    unset = {name: None for name in os.environ if name.startswith("CAIPAN_")}
    root, ours = logging.getLogger(), logging.getLogger("caipan")
    handlers, level = list(root.handlers), ours.level
    try:
        return CliRunner(env={**unset, **environment}, catch_exceptions=False).invoke(
            main, [str(argument) for argument in arguments], prog_name="caipan"
        )
    finally:
        root.handlers = handlers
        ours.setLevel(level)
        logging.captureWarnings(False)
