instruct_sources = files(
  'fb-instruct-workspace.c',
)
