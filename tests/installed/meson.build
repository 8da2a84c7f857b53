test('installed', find_program('test_installed.py'),
  env: {
    'FLYBALL_CLI': flyball_cli.full_path(),
    'PYTHONDONTWRITEBYTECODE': '1',
    'PYTHONPATH': '@0@/tests/sdk:@0@/tests/gui'.format(meson.project_source_root()),
  },
  protocol: 'tap',
  suite: 'gui',
  timeout: 300,
)
