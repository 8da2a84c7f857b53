recordings_sources = files(
  'fb-column-row.c',
  'fb-column-tag.c',
  'fb-play-dialog.c',
  'fb-recording-question.c',
  'fb-recording-view.c',
)
