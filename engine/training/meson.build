training_lib = static_library('training',
  'fb-event-words.c',
  'fb-journal-limit.c',
  'fb-journal.c',
  'fb-replay.c',
  'fb-why-blame.c',
  'fb-why-links.c',
  'fb-why-tape.c',
  'fb-why-upstream.c',
  'fb-why.c',
  dependencies: history_dep,
)
training_dep = declare_dependency(link_with: training_lib, dependencies: history_dep)
