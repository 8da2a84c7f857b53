language_lib = static_library('language', 'fb-language.c',
  c_args: [
    '-DFB_PREFIX="@0@"'.format(get_option('prefix')),
    '-DFB_DATA_DIR="@0@"'.format(get_option('prefix') / get_option('datadir') / 'flyball'),
  ],
  include_directories: top_inc,
  dependencies: gio_dep,
)
language_dep = declare_dependency(link_with: language_lib)
