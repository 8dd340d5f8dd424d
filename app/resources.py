"""Files that sit at the top of a clone, and inside the package once it is installed."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
_BUNDLED = _PACKAGE / "bundled"
_ROOT = _BUNDLED if _BUNDLED.is_dir() else _PACKAGE.parent

MIGRATIONS = _ROOT / "migrations"
OPENAPI = _ROOT / "openapi.yaml"
CONSOLE = _PACKAGE / "console"
