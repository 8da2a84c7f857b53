query_lib = static_library('query',
  'fb-catalog.c',
  'fb-property.c',
  'fb-search.c',
  dependencies: [commands_dep, runtime_dep],
)
query_dep = declare_dependency(link_with: query_lib, dependencies: [commands_dep, runtime_dep])
