dials_library = shared_module('dials', 'library-dials.c', dependencies: library_dep)
sdk_test_needs = [
  flyball_cli,
  get_option('gui') ? flyball : [],
  dials_library,
  shared_module('nameless', 'library-dials.c', c_args: '-DDIAL_NAME=NULL', dependencies: library_dep),
  shared_module('classic', 'library-classic.c', dependencies: library_dep),
  shared_module('faulty', 'library-faulty.c', dependencies: library_dep),
]

foreach name, suite : {'commands': 'engine', 'header': ['engine', 'long'], 'install': ['engine', 'long']}
  test('sdk-' + name, find_program('test_' + name + '.py'),
    env: {'FLYBALL_CLI': flyball_cli.full_path(), 'PYTHONDONTWRITEBYTECODE': '1'},
    depends: sdk_test_needs,
    protocol: 'tap',
    suite: suite,
    timeout: 400,
  )
endforeach

if get_option('gui')
  test('sdk-instruments',
    executable('test-instruments', 'test-instruments.c',
      c_args: '-DDIALS="@0@"'.format(dials_library.full_path()),
      dependencies: [panel_scene_dep, specimen_dep, rig_dep],
    ),
    depends: dials_library, env: test_env, protocol: 'tap', suite: 'drawing', timeout: 120)
  test('c-instruments', find_program('../gui/test_c_instruments.py'),
    env: {'FLYBALL': flyball.full_path(), 'PYTHONDONTWRITEBYTECODE': '1'},
    depends: sdk_test_needs, protocol: 'tap', suite: 'gui', timeout: 300)
endif
