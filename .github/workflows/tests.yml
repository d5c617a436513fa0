name: Tests

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  everything:
    name: Linux, with the book and the browsers
    runs-on: ubuntu-latest
    container: debian:bookworm # Ubuntu's Chromium and Firefox are snaps
    timeout-minutes: 40
    env:
      HOME: /root # Firefox will not start as root in a home that belongs to another user
    steps:
      - run: apt-get update -qq && apt-get install -y -qq ca-certificates git python3-venv
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-node@v6
        with:
          node-version: 22
      - run: bash .ci/run

  laptops:
    name: ${{ matrix.os }}, Python ${{ matrix.python }}
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
        python: ["3.11", "3.14"]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: astral-sh/setup-uv@v7
        with:
          python-version: ${{ matrix.python }}
      - run: uv run --locked spanlib doctor
      - run: uv run --locked --group dev pytest --ignore tests/browser --ignore tests/book
