# Sourced by start and test, which set $root. `set_up [dev]` readies .venv, and sets $bin to its programs.

set_up() {
    for python in "$root/.venv/bin/python" python3 python py python3.15 python3.14 python3.13 python3.12 python3.11; do
        if "$python" -S -c 'import sys; sys.exit(sys.version_info < (3, 11))' >/dev/null 2>&1; then
            "$python" "$root/scripts/make_venv.py" "$@" >&2 </dev/null || exit 1
            bin="$root/.venv/bin"
            [ -d "$bin" ] || bin="$root/.venv/Scripts"
            return
        fi
    done
    echo "Hotfoot needs Python 3.11 or newer, and there is none on PATH." >&2
    exit 1
}
