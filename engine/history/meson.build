history_lib = static_library('history',
  'fb-archive-chunks.c',
  'fb-archive-names.c',
  'fb-archive-read.c',
  'fb-archive.c',
  'fb-coverage.c',
  'fb-history-file.c',
  'fb-history.c',
  'fb-packing.c',
  'fb-past.c',
  dependencies: [store_dep, dependency('sqlite3'), dependency('threads')],
)
history_dep = declare_dependency(link_with: history_lib, dependencies: store_dep)
