- id: incmap
  name: incmap
  description: Checks include graphs and component isolation. Needs incmap on the PATH.
  entry: incmap check
  language: system
  # A deleted file matches no filter, yet can make the docs stale.
  always_run: true
  pass_filenames: false
  # Without this it would run again for every other kind of git hook that is installed. Debian 12's
  # pre-commit knows the stages only by these names, which later releases still take.
  stages: [commit, merge-commit, manual]
