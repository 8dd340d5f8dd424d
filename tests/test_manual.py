"""The examples in the README and the manual, run as they are printed, against the real server.

An example is a `sh` block in which `# →` gives a command's answer. The answer may leave out
fields, and `…` stands for any text, or for the rest of an array.
"""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.optional import lacking
from tests.support.server import ROOT, Server, clean_environment

PAGES = [*ROOT.glob("README*.md"), *sorted(ROOT.glob("docs/**/*.md"))]
ANSWER = re.compile(r"^# →(.*(?:\n#  .*)*)", re.MULTILINE)
BREAK = "\x1e"


def name_of(page):
    return str(page.relative_to(ROOT))


def examples_of(page):
    blocks = re.findall(r"^```sh\n(.*?)^```", page.read_text("utf-8"), re.MULTILINE | re.DOTALL)
    return "".join(block for block in blocks if ANSWER.search(block))


def fits(shown, actual):
    if isinstance(shown, dict):
        return all(name in actual and fits(value, actual[name]) for name, value in shown.items())
    if isinstance(shown, list):
        if shown[-1:] == ["…"]:
            shown, actual = shown[:-1], actual[: len(shown) - 1]
        return len(shown) == len(actual) and all(map(fits, shown, actual))
    if isinstance(shown, str) and isinstance(actual, str):
        return bool(re.fullmatch(".+".join(map(re.escape, shown.split("…"))), actual))
    return shown == actual


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """As a clone is after `make run`."""
    folder = tmp_path_factory.mktemp("clone")
    (folder / ".venv").symlink_to(Path(sys.executable).parents[1])
    return folder


@pytest.fixture(scope="module")
def server(folder):
    with Server(folder / "data", api_key=None) as running:
        yield running


@pytest.mark.slow
@pytest.mark.parametrize("page", [page for page in PAGES if examples_of(page)], ids=name_of)
def test_the_examples_give_the_answers_shown(page, server, folder):
    script = examples_of(page)
    for program in ("curl", "jq"):
        if f"{program} " in script and not shutil.which(program):
            lacking(f"{program} is not installed")
    shown = [json.loads(answer.replace("\n#", "")) for answer in ANSWER.findall(script)]
    script = ANSWER.sub(f"printf '{BREAK}'", script).replace("127.0.0.1:8000", server.url[7:])
    ran = subprocess.run(
        ["bash", "-eo", "pipefail", "-c", script],
        cwd=folder,
        env=clean_environment({"no_proxy": "127.0.0.1"}),
        capture_output=True,
        text=True,
        timeout=120,
    )
    assert ran.returncode == 0, ran.stderr
    for expected, actual in zip(shown, ran.stdout.split(BREAK)[:-1], strict=True):
        assert fits(expected, json.loads(actual)), f"{actual}\nis not\n{expected}"


def test_the_readme_opens_with_two_commands_and_three_calls():
    first_screen = "\n".join((ROOT / "README.md").read_text("utf-8").splitlines()[:30])
    assert "make run" in first_screen and "make test" in first_screen
    assert len(ANSWER.findall(first_screen)) == 3


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
