- id: incmap
  name: incmap
  description: Checks what is about to be committed.
  entry: incmap check --staged
  language: python # pyproject.toml leads pip to the wheel.
  # A deleted file matches no filter, yet can make the docs stale.
  always_run: true
  pass_filenames: false
  # Without this it would run again for every other kind of git hook that is installed.
  stages: [pre-commit, pre-merge-commit]
  minimum_pre_commit_version: "3.2.0" # The first with these names for the stages.
- id: incmap-tree
  name: incmap, on the whole tree
  description: Checks the working tree, as for `pre-commit run --all-files`.
  entry: incmap check
  language: python
  always_run: true
  pass_filenames: false
  stages: [pre-commit, pre-merge-commit, manual]
  minimum_pre_commit_version: "3.2.0"
