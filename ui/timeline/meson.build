# These need no GTK, and the tests use them too.
timeline_logic_sources = files('fb-branches.c', 'fb-seeker.c', 'fb-strip-draw.c', 'fb-strip.c')

timeline_sources = timeline_logic_sources + files(
  'fb-action-list.c',
  'fb-timeline-actions.c',
  'fb-timeline-input.c',
  'fb-timeline.c',
)
