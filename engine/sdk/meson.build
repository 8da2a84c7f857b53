sdk_lib = static_library('sdk',
  'fb-evaluator.c',
  'fb-expression.c',
  'fb-fluids.c',
  'fb-instrument-check.c',
  'fb-services.c',
  'fb-setup.c',
  'fb-steam-functions.c',
  'fb-steam-regions.c',
  'fb-steam.c',
  'fb-words.c',
  include_directories: top_inc,
  dependencies: [gio_dep, m_dep, dependency('muparser', version: '>= 2.3')],
)
sdk_dep = declare_dependency(link_with: sdk_lib, include_directories: top_inc, dependencies: [gio_dep, m_dep])

subdir('joined')
