ahead_sources = files(
  'fb-coming-alarms.c',
  'fb-look-ahead.c',
  'fb-lookout.c',
  'fb-trial-dialog.c',
)
