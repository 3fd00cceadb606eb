"""`hotfoot` as a real process."""

import json
import subprocess
import sys
import threading
from contextlib import contextmanager

import httpx

HOTFOOT = (sys.executable, "-m", "hotfoot")


@contextmanager
def started(*command, **options):
    """A process that is killed at the end of the block, or sooner if it hangs."""
    with subprocess.Popen(command, **{"stdout": subprocess.PIPE, "text": True} | options) as process:
        watchdog = threading.Timer(60, process.kill)
        watchdog.start()
        try:
            yield process
        finally:
            watchdog.cancel()
            process.kill()


@contextmanager
def serving(*command, **options):
    with started(*command, "--port", "0", "--json", **options) as process:
        yield json.loads(process.stdout.readline())


def visit(link):
    with httpx.Client(follow_redirects=True, trust_env=False, timeout=30) as browser:
        return browser.get(link).raise_for_status().text
