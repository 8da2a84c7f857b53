# What a library is built against: one header, and the symbols that the programs export for it.
sdk_parts = files(
  '../flyball-sdk.h',
  '../fb-library-entry.h',
  '../fb-instrument-entry.h',
  '../fb-classic.h',
  '../fb-kernel.h',
  '../fb-distributions.h',
)

sdk_joined = custom_target('joined-sdk',
  input: sdk_parts,
  output: ['flyball-sdk.h', 'exports.txt', 'exports.map'],
  depfile: 'flyball-sdk.d',
  command: [find_program('join.py'), meson.project_source_root(), '@OUTPUT@', '@DEPFILE@', '@INPUT@'],
  install: true,
  install_dir: [get_option('includedir') / 'flyball', false, false],
)

# For a shared_module() in this tree, which includes <flyball-sdk.h> as a user's does.
library_dep = declare_dependency(
  sources: sdk_joined[0],
  include_directories: include_directories('.'),
  dependencies: m_dep,
)

# For a program that loads libraries.
sdk_exports_dep = declare_dependency(
  link_args: '-Wl,@' + sdk_joined[1].full_path(),
  sources: sdk_joined[0],
)

# Hides the program's other symbols. The linker takes it only once, so it cannot be in a dependency.
only_sdk_link_args = '-Wl,--version-script=' + sdk_joined[2].full_path()

# Its paths start from its own folder, so that an install can be staged or moved.
pc_dir = get_option('libdir') / 'pkgconfig'
pc_up = []
foreach step : pc_dir.split('/')
  pc_up += '..'
endforeach
configure_file(
  input: 'flyball.pc.in',
  output: 'flyball.pc',
  configuration: {
    'prefix': pc_dir.startswith('/') ? get_option('prefix') : '${pcfiledir}' / '/'.join(pc_up),
    'includedir': '${prefix}' / get_option('includedir'),
    'bindir': '${prefix}' / get_option('bindir'),
    'version': meson.project_version(),
    'cflags': '-ffp-contract=off -fno-trapping-math -fno-math-errno',
  },
  install_dir: pc_dir,
)
