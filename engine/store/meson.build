store_lib = static_library('store',
  'fb-event-filter.c',
  'fb-event.c',
  'fb-lock.c',
  'fb-snapshot.c',
  'fb-store-read.c',
  'fb-store-results.c',
  'fb-store-run.c',
  'fb-store-write.c',
  'fb-store.c',
  'fb-user.c',
  dependencies: [runtime_dep, dependency('sqlite3', version: '>= 3.32')],
)
store_dep = declare_dependency(link_with: store_lib, dependencies: runtime_dep)
