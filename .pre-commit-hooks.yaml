# Hooks for pre-commit; docs/check.md shows how to use them.
- id: spellwright
  name: spellwright check
  description: Reports the faults in the changed UOX3 definition files.
  entry: spellwright check
  language: rust
  files: \.dfn$
  # One run takes every changed file, and reads their shard once.
  require_serial: true
- id: spellwright-project
  name: spellwright check (whole project)
  description: Checks the whole shard, pack or project when any of its data changes.
  entry: spellwright check
  language: rust
  files: \.(dfn|toml|lua)$
  pass_filenames: false
