import shutil
import subprocess

import pytest

from tests.support.optional import lacking
from tests.support.postgres import free_port
from tests.support.server import Server


@pytest.fixture
def store(tmp_path):
    program, port = shutil.which("redis-server") or lacking("Redis is not installed"), free_port()
    command = [program, "--bind", "127.0.0.1", "--port", str(port), "--save", ""]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE, text=True) as process:
        try:
            assert any("Ready to accept connections" in line for line in process.stdout)
            yield process, f"redis://127.0.0.1:{port}"
        finally:
            process.kill()


@pytest.mark.slow
def test_instances_share_their_counters_and_outlive_the_store(store, tmp_path):
    process, url = store
    settings = {"rate_limit": "10/hour", "rate_store": url}
    with Server(tmp_path, **settings) as first, Server(tmp_path, **settings) as second:

        def status(server, items=1):
            return server.post("/v1/wuzifei/moves/batch", {"items": [{}] * items}, key=None).status

        assert [status(first, 6), status(second, 5), status(second, 3)] == [200, 429, 200]
        assert [status(first), status(second)] == [429, 429]
        process.kill()
        process.wait()
        assert [status(first), status(second)] == [200, 200]
