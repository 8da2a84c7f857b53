query_lib = static_library('query',
  'fb-advice.c',
  'fb-alarm-setup.c',
  'fb-catalog.c',
  'fb-list-edits.c',
  'fb-listing.c',
  'fb-pipe-advice.c',
  'fb-property.c',
  'fb-search.c',
  'fb-uses.c',
  dependencies: [commands_dep, training_dep],
)
query_dep = declare_dependency(link_with: query_lib, dependencies: [commands_dep, training_dep])
