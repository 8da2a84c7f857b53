class_sources = files(
  'fb-class-bar.c',
  'fb-class-board.c',
  'fb-class-faults.c',
  'fb-class-page.c',
  'fb-class-results.c',
  'fb-class-setup.c',
  'fb-class-watch.c',
  'fb-plant-card.c',
  'fb-roster.c',
  'fb-window-class.c',
)
