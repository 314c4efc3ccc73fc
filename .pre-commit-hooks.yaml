- id: incmap
  name: incmap
  description: Checks include graphs and component isolation. Needs incmap on the PATH.
  entry: incmap check
  language: system
  # A deleted file matches no filter, yet can make the docs stale.
  always_run: true
  pass_filenames: false
