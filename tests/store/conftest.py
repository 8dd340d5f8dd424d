from contextlib import closing

import pytest

from app.settings import load_settings
from app.store.database import Database
from tests.support.in_process import environment_for


@pytest.fixture
def empty(new_database, tmp_path):
    """A database of each kind, not yet migrated."""
    settings = load_settings(environment_for(tmp_path, new_database()))
    with closing(Database(settings.database)) as database:
        yield database
