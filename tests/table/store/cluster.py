"""A real PostgreSQL of our own, on loopback. Where there is none to start, the tests fail rather than skip."""

import os
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import psycopg

PASSWORD = "open-sesame"


def programs():
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"), key=lambda path: float(path.parts[-3]))
    initdb = shutil.which("initdb") or (debian and debian[-1])
    assert initdb, "Install PostgreSQL, and put its initdb on PATH."
    return Path(initdb).resolve().parent


class Cluster:
    def __enter__(self):
        self.folder = Path(tempfile.mkdtemp(prefix="hotfoot-postgres-"))
        self.options = {"cwd": self.folder}
        (self.folder / "password").write_text(PASSWORD)
        if hasattr(os, "geteuid") and os.geteuid() == 0:  # PostgreSQL will not run as root
            import pwd

            nobody = pwd.getpwnam("nobody")
            self.options |= {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}
            for path in (self.folder, self.folder / "password"):
                os.chown(path, nobody.pw_uid, nobody.pw_gid)
        initdb = [programs() / "initdb", "data", "--username=hotfoot", "--pwfile=password", "--auth=scram-sha-256"]
        initdb += ["--encoding=UTF8", "--no-locale", "--no-sync"]
        subprocess.run(initdb, check=True, stdout=subprocess.DEVNULL, **self.options)
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]
        self.url = f"postgresql://hotfoot:{PASSWORD}@127.0.0.1:{self.port}/postgres"
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self.folder)

    def start(self):
        command = [programs() / "postgres", "-D", "data", "-h", "127.0.0.1", "-p", str(self.port), "-k", ""]
        with (self.folder / "log").open("a") as log:
            self.process = subprocess.Popen(command, stdout=log, stderr=log, **self.options)
        deadline = time.monotonic() + 60
        while True:
            try:
                return self.sql("SELECT 1")
            except psycopg.OperationalError:
                assert self.process.poll() is None, (self.folder / "log").read_text()
                assert time.monotonic() < deadline
                time.sleep(0.05)

    def stop(self, crash=False):
        """After a crash, the next start has to recover from the write-ahead log."""
        self.process.send_signal(signal.SIGQUIT if crash else signal.SIGINT)
        self.process.wait(60)

    def sql(self, statement):
        with psycopg.connect(self.url, autocommit=True) as connection:
            cursor = connection.execute(statement)
            return cursor.fetchall() if cursor.description else None

    @contextmanager
    def holding(self, lock):
        """Takes a lock, and gives the function that lets it go."""

        def release(once_waiting):
            deadline = time.monotonic() + 20
            while self.sql("SELECT COUNT(*) FROM pg_locks WHERE NOT granted")[0][0] < once_waiting:
                assert time.monotonic() < deadline
            connection.rollback()

        with psycopg.connect(self.url) as connection:
            connection.execute(lock)
            yield release

    def emptied(self):
        self.sql("DROP SCHEMA public CASCADE; CREATE SCHEMA public")
        return self.url
