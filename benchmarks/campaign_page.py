"""Times the page of a campaign with a full roster and a season's encounters. Exits 1 if it misses the target."""

import os
import statistics
import sys
import tempfile
import time

from starlette.testclient import TestClient

from benchmarks.crowd import big_fight
from hotfoot.table.roster import MAX_CHARACTERS
from hotfoot.table.table import Table, open_table
from hotfoot.web import parts
from hotfoot.web.app import create_app
from hotfoot.web.site import Site

ENCOUNTERS = 50
RUNS = 20
TARGET_MS = 200


def full_campaign(table: Table) -> str:
    """Every character is a player's, so that each has a seat and a code."""
    id_ = table.campaigns.create("A long season").id
    for _ in range(ENCOUNTERS):
        table.create(big_fight(), campaign=id_)
    with table.campaigns.changing(id_) as roster:
        while len(roster.members) < MAX_CHARACTERS:
            roster.add("fight", {"name": f"Guest {len(roster.members)}", "type": "pc"})
    return id_


def main() -> int:
    with tempfile.TemporaryDirectory() as home:
        os.environ["HOTFOOT_HOME"] = home
        os.environ.pop("HOTFOOT_DB", None)
        table = open_table()
        id_, url = full_campaign(table), "http://127.0.0.1"
        client = TestClient(
            create_app(table, Site(url)), url, headers={"authorization": f"Bearer {table.host_token()}"}
        )
        times = []
        for _ in range(RUNS + 1):
            parts._drawn.cache_clear()  # so that every row is drawn each time
            began = time.process_time()
            client.get(f"/campaigns/{id_}").raise_for_status()
            times.append((time.process_time() - began) * 1000)
        table.close()
    first, median = times[0], statistics.median(times[1:])
    print(f"CPU for the page: median {median:.0f} ms of {RUNS}; {first:.0f} ms for a new server's first page")
    return int(median >= TARGET_MS)


if __name__ == "__main__":
    sys.exit(main())
