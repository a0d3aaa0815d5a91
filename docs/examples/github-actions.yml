# Copy to .github/workflows/ in a shard's repository, and set the repository variable
# SPELLWRIGHT_REPOSITORY to the address that you clone Spellwright from.
name: Check game data

on:
  pull_request:
  push:
    branches: [main, master]

permissions:
  contents: read

env:
  SPELLWRIGHT_REPOSITORY: ${{ vars.SPELLWRIGHT_REPOSITORY }}

jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      # Change the key to take a newer Spellwright.
      - id: cache
        uses: actions/cache@v4
        with:
          path: ~/.cargo/bin/spellwright
          key: spellwright-0.1.0-${{ runner.os }}
      - if: steps.cache.outputs.cache-hit != 'true'
        run: cargo install --locked --git "$SPELLWRIGHT_REPOSITORY" spellwright
      # Rule levels and the baseline come from spellwright.toml.
      - run: spellwright check --format github --deny-warnings
