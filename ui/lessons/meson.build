lessons_sources = files(
  'fb-lesson-pane.c',
)
