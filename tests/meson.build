test_env = environment({
  'G_DEBUG': 'fatal-warnings',
  'G_TEST_SRCDIR': meson.project_source_root(),
  'FLYBALL_CLI': flyball_cli.full_path(),
  'FLYBALL_LIBRARY_PATH': '',
  'XDG_DATA_HOME': meson.current_build_dir() / 'no-data',
  'GIO_USE_VFS': 'local',
  'LC_ALL': 'C.UTF-8',
  'LANGUAGE': '',
})

subdir('engine')
subdir('algorithms')
subdir('api')
subdir('exchange')
subdir('history')
subdir('kernel')
subdir('networks')
subdir('random')
subdir('plants')
subdir('sessions')
subdir('libraries')
subdir('steam')
subdir('query')
subdir('server')
subdir('classes')
subdir('training')
subdir('roles')
subdir('links')
subdir('tuning')
subdir('trust')
subdir('released')
subdir('fuzz')
subdir('threads')
if get_option('gui')
  subdir('widgets-lib')
  subdir('instruments')
  subdir('canvas')
  subdir('export')
  subdir('panel')
  subdir('report')
  subdir('gui')
  subdir('installed')
endif
subdir('language')
subdir('sdk')
subdir('scale')
