#!/usr/bin/env bash
# Installs the pinned AstrBot with uv, checks the plugin and the Python client against it, and runs the suite.
set -euo pipefail
cd "$(git rev-parse --show-toplevel)"
venv=test/astrbot/.venv

uv venv --quiet --allow-existing --python 3.12 $venv
uv pip install --quiet --python $venv --compile-bytecode --requirement test/astrbot/requirements.txt
$venv/bin/ruff check plugins python test/astrbot test/python test/case
$venv/bin/ruff format --check plugins python test/astrbot test/python test/case
$venv/bin/mypy
bash test/hosts/run.sh astrbot "$@"
