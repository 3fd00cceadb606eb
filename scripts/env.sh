# Sourced by start and test, which set $root. It sets $python to a Python that is new enough.

for python in "$root/.venv/bin/python" python3 python py python3.15 python3.14 python3.13 python3.12 python3.11 ""; do
    "$python" -S -c 'import sys; sys.exit(sys.version_info < (3, 11))' >/dev/null 2>&1 && break
done
if [ -z "$python" ]; then
    echo "Hotfoot needs Python 3.11 or newer, and there is none on PATH." >&2
    exit 1
fi
