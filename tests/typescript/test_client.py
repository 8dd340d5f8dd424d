import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest

from app.resources import OPENAPI
from tests.support.client import SERVER_KEY
from tests.support.optional import lacking
from tests.support.server import Server


@pytest.mark.slow
def test_a_generated_client_compiles_and_plays_each_game(tmp_path):
    if not shutil.which("npm"):
        lacking("Node.js is not installed")
    folder = shutil.copytree(Path(__file__).parent, tmp_path / "client")
    shutil.copy(OPENAPI, folder)

    def run(*command, **variables):
        environment = {**os.environ, **variables}
        done = subprocess.run(
            command, cwd=folder, env=environment, capture_output=True, text=True, timeout=300
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    run("npm", "ci", "--ignore-scripts", "--no-audit", "--no-fund")
    run("npm", "run", "build", REDOCLY_TELEMETRY="off")
    with Server(tmp_path / "data", workers=1) as server:
        played = json.loads(
            run("node", "built/play.js", CAIPAN_URL=server.url, CAIPAN_API_KEY=SERVER_KEY)
        )
        results = server.get("/v1/results").ok()["items"]

    assert played["reason"] == "type_mismatch"
    assert played["games"] == [
        {"id": game["id"], "pieces": pieces, "scores": game["result"]["scores"], "verdict": "valid"}
        for game, pieces in zip(results, (17, 14, 5), strict=True)
    ]
