# Runs the README's two commands, as a new user would, on each operating system.
# This workflow has been checked with actionlint, but it has not been run.
name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  readme:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"

      - name: Install and summarize a paper
        if: runner.os != 'Windows'
        run: python3 -m venv .venv && .venv/bin/pip install -e . && .venv/bin/papermill notebooks/00_summarize.ipynb run.ipynb --log-output
      - name: Run the tests
        if: runner.os != 'Windows'
        run: python3 -m venv .venv && .venv/bin/pip install -e ".[test]" && .venv/bin/python -m pytest

      - name: Install and summarize a paper in PowerShell
        if: runner.os == 'Windows'
        shell: pwsh
        env:
          PY_PYTHON: "3.12" # the version that py starts
        run: py -m venv .venv; .venv\Scripts\pip install -e .; .venv\Scripts\papermill notebooks/00_summarize.ipynb run.ipynb --log-output
      - name: Run the tests in PowerShell
        if: runner.os == 'Windows'
        shell: pwsh
        env:
          PY_PYTHON: "3.12"
        run: py -m venv .venv; .venv\Scripts\pip install -e ".[test]"; .venv\Scripts\python -m pytest
