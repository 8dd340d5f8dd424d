import gc

import pytest
from hypothesis import HealthCheck, settings

from tests.support.in_process import Api
from tests.support.optional import lacking
from tests.support.postgres import Cluster, find_programs

# Seeded, and never timed.
settings.register_profile(
    "caipan",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("caipan")

# Thousands of tests make a large heap, which the collector would otherwise walk again and again.
gc.set_threshold(50_000)


def pytest_collection_finish():
    gc.freeze()


@pytest.fixture(scope="session")
def cluster():
    if find_programs() is None:
        lacking("PostgreSQL is not installed")
    with Cluster() as running:
        yield running


@pytest.fixture(scope="module", params=["sqlite", "postgresql"])
def new_database(request):
    """Makes the URL of an empty database, of each kind in turn. None is the SQLite default."""
    if request.param == "sqlite":
        return lambda: None
    return request.getfixturevalue("cluster").new_database


@pytest.fixture(scope="module")
def api(new_database, tmp_path_factory):
    """Shared by a module's tests, on each database."""
    with Api(tmp_path_factory.mktemp("data"), new_database()) as running:
        yield running


@pytest.fixture
def fresh_api(new_database, tmp_path):
    """For a test that must have the database to itself."""
    with Api(tmp_path / "data", new_database()) as running:
        yield running


@pytest.fixture(scope="session")
def stateless_api(tmp_path_factory):
    """For routes that use no database, and so need not run on both."""
    with Api(tmp_path_factory.mktemp("data"), rate_limit="off") as running:
        yield running
