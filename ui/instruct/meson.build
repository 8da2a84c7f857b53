instruct_sources = files(
  'fb-catalogue-pane.c',
  'fb-inject-dialog.c',
  'fb-instruct-workspace.c',
  'fb-timing.c',
  'fb-upset-dialog.c',
  'fb-upset-list.c',
  'fb-upset-sketch.c',
)
