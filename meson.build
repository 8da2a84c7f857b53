project('flyball', 'c',
  version: '0.1.0',
  meson_version: '>= 1.0',
  default_options: ['c_std=gnu11', 'warning_level=2', 'buildtype=release', 'b_ndebug=false'],
)

application_id = 'org.flyball.Flyball'
cc = meson.get_compiler('c')
gnome = import('gnome')
i18n = import('i18n')

config = configuration_data()
config.set_quoted('FB_APPLICATION_ID', application_id)
config.set_quoted('FB_VERSION', meson.project_version())
config.set_quoted('GETTEXT_PACKAGE', 'flyball')
config.set_quoted('FB_LOCALE_DIR', get_option('prefix') / get_option('localedir'))
configure_file(output: 'config.h', configuration: config)

add_project_arguments(
  '-D_GNU_SOURCE',
  '-include', meson.current_build_dir() / 'config.h',
  # Every code path, scalar or vector, must give the same bits.
  '-ffp-contract=off',
  # These two change no result. They let the compiler turn a batch's choices into vector selects.
  '-fno-trapping-math',
  '-fno-math-errno',
  '-Wno-unused-parameter',
  '-Wno-missing-field-initializers',
  '-Wmissing-prototypes',
  '-Wshadow',
  '-Wformat=2',
  '-Wno-format-nonliteral',
  language: 'c',
)

# Headers are included by their path from here: "engine/model/fb-model.h".
top_inc = include_directories('.')
m_dep = cc.find_library('m')
gio_dep = dependency('gio-2.0', version: '>= 2.74')
soup_dep = dependency('libsoup-3.0', version: '>= 3.2')

subdir('engine')
subdir('data')
if get_option('gui')
  drawing_dep = dependency('pangocairo')
  gtk_dep = dependency('gtk4', version: '>= 4.8')
  adwaita_dep = dependency('libadwaita-1', version: '>= 1.2')

  subdir('widgets-lib')
  subdir('widgets-lib/instruments')
  subdir('canvas')
  subdir('canvas/export')
  subdir('canvas/panel')
  subdir('canvas/report')
  subdir('ui')
endif
subdir('app')
subdir('data/help')
subdir('data/samples/node')
subdir('data/samples/retry')
subdir('po')

install_data('README.md', install_dir: datadir / 'doc/flyball')
install_subdir('docs', install_dir: datadir / 'doc/flyball')

if get_option('tests')
  subdir('tests')
endif
