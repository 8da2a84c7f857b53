links_sources = files(
  'fb-endpoint.c',
  'fb-link-check.c',
  'fb-link-hub.c',
  'fb-link-kind.c',
  'fb-link-kinds.c',
  'fb-link-peers.c',
  'fb-link-port-report.c',
  'fb-link-port.c',
  'fb-link-spec.c',
  'fb-link-status.c',
)
links_needs = [runtime_dep]

# Each family of kinds adds to links_sources and links_needs.
subdir('modbus')
subdir('broadcast')

subdir('rfm')

links_lib = static_library('links', links_sources, dependencies: links_needs)
links_dep = declare_dependency(link_with: links_lib, dependencies: links_needs)
