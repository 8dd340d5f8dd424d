"""A throwaway PostgreSQL cluster on a free loopback port."""

import itertools
import os
import shutil
import socket
import subprocess
import tempfile
from pathlib import Path

import psycopg


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def find_programs():
    """The folder of initdb and pg_ctl, or None. Debian keeps them off PATH."""
    folders = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
    if initdb := shutil.which("initdb"):
        folders.insert(0, Path(initdb).resolve().parent)
    return next((folder for folder in folders if (folder / "initdb").exists()), None)


class Cluster:
    """`durable=False` turns fsync off, for tests that never crash it."""

    def __init__(self, durable=False):
        self.port = free_port()
        self.folder = Path(tempfile.mkdtemp(prefix="caipan-postgres-"))
        self._names = itertools.count()
        self._options = f"-h 127.0.0.1 -p {self.port} -k {self.folder} -c max_connections=200"
        self._options += "" if durable else " -c fsync=off"
        # PostgreSQL will not run as root.
        self._user = "postgres" if os.geteuid() == 0 else None
        if self._user:
            shutil.chown(self.folder, self._user)
        self._run("initdb", "-U", "caipan", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync")
        self.start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        if (self.folder / "data" / "postmaster.pid").exists():
            self.stop("immediate")
        shutil.rmtree(self.folder)

    def start(self):
        self._run("pg_ctl", "start", "-w", "-l", self.folder / "log", "-o", self._options)

    def stop(self, mode="fast"):
        self._run("pg_ctl", "stop", "-w", "-m", mode)

    def url(self, name):
        return f"postgresql://caipan@127.0.0.1:{self.port}/{name}"

    def new_database(self):
        """The URL of an empty database."""
        name = f"test_{next(self._names)}"
        with psycopg.connect(self.url("postgres"), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self.url(name)

    def _run(self, program, *arguments):
        command = [find_programs() / program, *arguments, "-D", self.folder / "data"]
        subprocess.run(
            command, user=self._user, cwd=self.folder, check=True, stdout=subprocess.DEVNULL
        )
