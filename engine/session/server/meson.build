server_deps = [session_dep, dependency('gnutls'), dependency('jansson')]
server_lib = static_library('server',
  'fb-api-read.c',
  'fb-api.c',
  'fb-caller-request.c',
  'fb-callers.c',
  'fb-certificate.c',
  'fb-duct.c',
  'fb-gate.c',
  'fb-link.c',
  'fb-listener.c',
  'fb-meter.c',
  'fb-server.c',
  'fb-station.c',
  dependencies: server_deps,
)
server_dep = declare_dependency(link_with: server_lib, dependencies: server_deps)
