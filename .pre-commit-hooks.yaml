- id: incmap
  name: incmap
  description: Checks what is about to be committed. Needs incmap on the PATH.
  entry: incmap check --staged
  language: system
  # A deleted file matches no filter, yet can make the docs stale.
  always_run: true
  pass_filenames: false
  # Without this it would run again for every other kind of git hook that is installed. Debian 12's
  # pre-commit knows the stages only by these names, which later releases still take.
  stages: [commit, merge-commit]
- id: incmap-tree
  name: incmap, on the whole tree
  description: Checks the working tree, as for `pre-commit run --all-files`. Needs incmap on the PATH.
  entry: incmap check
  language: system
  always_run: true
  pass_filenames: false
  stages: [commit, merge-commit, manual]
