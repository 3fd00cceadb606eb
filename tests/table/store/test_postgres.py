import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from hotfoot.cli import run
from hotfoot.core.seat import GM
from hotfoot.table.store.postgres_connections import MAX_CONNECTIONS
from hotfoot.table.table import open_table
from tests.table.store.cluster import PASSWORD
from tests.table.story import MEI, RUN, UNDO, YARD, refused


@pytest.fixture
def table(home, postgres):
    with closing(open_table(postgres)) as opened:
        opened.create(YARD, id_="yard")
        yield opened


def test_the_option_and_the_variable_name_the_database_and_no_file_is_made(table, home, postgres, monkeypatch):
    assert run(["show", "yard", "--db", f" {postgres.replace('postgresql', 'Postgres', 1)}\n"]) == 0
    monkeypatch.setenv("HOTFOOT_DB", postgres)
    assert run(["do", "yard", '{"type": "cheese_it", "actor": "mei"}']) == 0
    assert table.head("yard").step.seq == 2
    assert not home.exists()


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("list --db postgresql://hotfoot:sesame@HERE/postgres", "database_unreachable"),
        (f"list --db postgresql://hotfoot:{PASSWORD}@HERE/missing", "database_unreachable"),
        ("list --db postgresql://HERE/postgres?user=hotfoot&password=sesame", "database_unreachable"),
        ("list --db postgresql://hotfoot:open@sesame@HERE/postgres", "bad_database_url"),
        ("list --db postgresql://127.0.0.1:sesame/x@HERE/postgres", "bad_database_url"),
        ("list --db postgresql://hotfoot:sesame%zz@HERE/postgres", "bad_database_url"),
        ("list --db postgresql://hotfoot:sesame@HERE/postgres?nonsense=1", "bad_database_url"),
        ("list --db mysql://hotfoot:sesame@HERE/postgres", "unsupported_database"),
        ("move postgresql://hotfoot:sesame@HERE/postgres", "usage"),
        ("restore postgresql://hotfoot:sesame@HERE/postgres", "unknown_file"),
    ],
)
def test_no_refusal_prints_the_password(home, cluster, capsys, line, code):
    assert run([*line.replace("HERE", f"127.0.0.1:{cluster.port}").split(), "--json"]) == 1
    printed = "".join(capsys.readouterr())
    assert code in printed
    assert "sesame" not in printed


def test_without_the_driver_sqlite_plays_and_postgres_says_what_to_install(home, postgres):
    code = "import sys; sys.modules['psycopg'] = None; from hotfoot.cli import run; run(['list']); run(sys.argv[1:])"
    ran = subprocess.run([sys.executable, "-c", code, "list", "--db", postgres], capture_output=True, text=True)
    assert "No encounters yet" in ran.stdout
    assert "pip install '.[postgres]'" in ran.stderr


def test_a_newer_database_or_another_programs_is_refused_and_left_alone(table, cluster):
    cluster.sql("UPDATE hotfoot_format SET version = 5")
    assert refused(open_table, cluster.url) == "newer_format"
    cluster.emptied()
    cluster.sql("CREATE TABLE seats (number INTEGER)")
    assert refused(open_table, cluster.url) == "storage"
    assert cluster.sql("SELECT tablename FROM pg_tables WHERE schemaname = 'public'") == [("seats",)]


def test_many_threads_share_few_connections(table):
    def connection(_):
        return table.store.database.run("SELECT pg_backend_pid(), pg_sleep(0.02)")[0][0]

    with ThreadPoolExecutor(40) as pool:
        assert 1 < len(set(pool.map(connection, range(80)))) <= MAX_CONNECTIONS


def test_a_request_is_refused_once_every_connection_has_been_busy_for_too_long(table, monkeypatch):
    def hold():
        with table.store.database.transaction():
            barrier.wait()
            barrier.wait()

    monkeypatch.setattr("hotfoot.table.store.database.LOCK_WAIT_SECONDS", 0.05)
    barrier = threading.Barrier(MAX_CONNECTIONS + 1, timeout=20)
    with ThreadPoolExecutor(MAX_CONNECTIONS) as pool:
        for _ in range(MAX_CONNECTIONS):
            pool.submit(hold)
        barrier.wait()
        assert refused(table.head, "yard") == "database_locked"
        barrier.wait()
    assert table.head("yard").step.seq == 1


def test_an_outage_is_refused_with_its_cause_and_the_next_call_after_it_works(table, cluster):
    cluster.stop()
    try:
        for _ in range(3):
            with pytest.raises(ValueError, match=r"Cannot reach .*refused"):
                table.head("yard")
    finally:
        cluster.start()
    assert table.do("yard", MEI, RUN).step.seq == 2


@pytest.mark.parametrize("password", [PASSWORD, "wrong"])
def test_a_program_that_never_closes_the_database_exits_in_silence(home, postgres, password):
    code = "import sys; from hotfoot.table.table import open_table\ntry: table = open_table(sys.argv[1])\n"
    code += "except ValueError as refusal: print(refusal)"
    url = postgres.replace(PASSWORD, password)
    ran = subprocess.run([sys.executable, "-X", "dev", "-c", code, url], capture_output=True, text=True, timeout=60)
    assert (ran.stderr, "password authentication failed" in ran.stdout) == ("", password == "wrong")


def test_a_commit_is_synced_even_where_the_default_is_not_to(home, postgres):
    with closing(open_table(f"{postgres}?options=-csynchronous_commit%3Doff")) as table:
        assert table.store.database.run("SHOW synchronous_commit") == [("on",)]


def test_a_connection_cut_in_mid_transaction_saves_none_of_it(table, cluster):
    def rename_twice():
        with table.campaigns.changing("yard"):
            table.campaigns.rename("yard", "Half")
            (pid,) = table.store.database.run("SELECT pg_backend_pid()")[0]
            cluster.sql(f"SELECT pg_terminate_backend({pid}, 5000)")
            table.campaigns.rename("yard", "Whole")

    assert refused(rename_twice) == "database_unreachable"
    assert table.campaigns.get("yard").name == "The Yard"


def test_the_first_call_after_a_restart_works(table, cluster):
    for call in (lambda: table.do("yard", MEI, RUN), lambda: table.campaigns.rename("yard", "Later")):
        cluster.stop()
        cluster.start()
        call()
    assert (table.do("yard", GM, UNDO).step.seq, table.campaigns.get("yard").name) == (3, "Later")


@pytest.mark.parametrize(("error", "code"), [("disk_full", "disk_full"), ("data_corrupted", "database_damaged")])
def test_the_databases_own_troubles_are_named_and_save_nothing(table, cluster, error, code):
    cluster.sql(f"""
        CREATE FUNCTION fail() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN RAISE {error}; END $$;
        CREATE TRIGGER fail AFTER INSERT ON packed_steps FOR EACH ROW EXECUTE FUNCTION fail()""")
    assert refused(table.create, YARD) == refused(table.do, "yard", MEI, RUN) == code
    assert [(row["id"], row["seq"]) for row in table.listing()] == [("yard", 1)]
