gmodule_dep = dependency('gmodule-no-export-2.0')

libraries_lib = static_library('libraries',
  'fb-build.c',
  'fb-crash-note.c',
  'fb-datasheet-text.c',
  'fb-datasheet.c',
  'fb-descriptor.c',
  'fb-libraries.c',
  'fb-library-set.c',
  'fb-library-watch.c',
  dependencies: [algorithms_dep, gmodule_dep],
)
libraries_dep = declare_dependency(link_with: libraries_lib, dependencies: algorithms_dep)
