"""A real PostgreSQL server on loopback, with a password."""

import os
import shutil
import subprocess
import tempfile
from pathlib import Path

from tests.support.mosquitto import find_free_port

PASSWORD = "p@ss/word"


def _find_executable(name):
    directories = [os.environ.get("PATH", ""), *map(str, Path("/usr/lib/postgresql").glob("*/bin"))]
    if executable := shutil.which(name, path=os.pathsep.join(directories)):
        return executable
    raise RuntimeError(
        f"These tests need `{name}`: install PostgreSQL, such as with `apt install postgresql`."
    )


class PostgresServer:
    def __init__(self):
        # PostgreSQL refuses to run as root, and its user cannot access pytest's directories.
        self._user = "postgres" if os.geteuid() == 0 else None
        self._directory, self.port, self._database_count = (
            Path(tempfile.mkdtemp(prefix="handrail-pg-")),
            find_free_port(),
            0,
        )

    def __enter__(self):
        (self._directory / "password").write_text(PASSWORD)
        if self._user:
            shutil.chown(self._directory, self._user)
        self._run_program(
            "initdb",
            "-D",
            "data",
            "-U",
            "handrail",
            "--pwfile",
            "password",
            "-A",
            "scram-sha-256",
            "-E",
            "UTF8",
            "--no-sync",
        )
        self.run_pg_ctl("start")
        return self

    def __exit__(self, *_):
        self.run_pg_ctl("stop")
        shutil.rmtree(self._directory)

    def run_pg_ctl(self, subcommand):
        options = f"-p {self.port} -h 127.0.0.1 -k {self._directory}"
        self._run_program("pg_ctl", subcommand, "-D", "data", "-w", "-m", "fast", "-l", "log", "-o", options)

    def create_database(self):
        """Creates an empty database and returns the plant file's `database` section for it."""
        self._database_count += 1
        name = f"site{self._database_count}"
        self._run_program("createdb", "-h", "127.0.0.1", "-p", str(self.port), "-U", "handrail", name)
        url = f"postgresql://handrail@127.0.0.1:{self.port}/{name}"
        return {"url": url, "password": {"file": str(self._directory / "password")}}

    def _run_program(self, name, *arguments):
        environment = os.environ | {"PGPASSWORD": PASSWORD}
        command = [_find_executable(name), *arguments]
        subprocess.run(
            command,
            cwd=self._directory,
            user=self._user,
            env=environment,
            check=True,
            stdout=subprocess.DEVNULL,
        )
