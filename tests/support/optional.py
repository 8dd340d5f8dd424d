"""Things that a developer's machine may lack. CI has them all, and allows no skip."""

import importlib
import os
from pathlib import Path

import pytest


def lacking(reason):
    if os.environ.get("CAIPAN_NO_SKIPS"):
        pytest.fail(f"{reason}, and CAIPAN_NO_SKIPS is set")
    pytest.skip(reason)


def corpus(name):
    folder = os.environ.get("CAIPAN_CORPUS")
    if not folder:
        lacking("CAIPAN_CORPUS does not name the folder of reference games")
    return Path(folder) / name


def peer(module):
    try:
        return importlib.import_module(module)
    except ImportError:
        return lacking(f"the peer library {module} is not installed (make peers)")
