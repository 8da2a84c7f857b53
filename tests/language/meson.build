language_env = {'FLYBALL_CLI': flyball_cli.full_path(), 'PYTHONDONTWRITEBYTECODE': '1'}
language_env += {'FLYBALL': meson.project_build_root() / 'app/flyball'}

test('language-cli', find_program('test_cli.py'),
  env: language_env, depends: [flyball_cli, translated_examples], protocol: 'tap', suite: 'language', timeout: 300)

if get_option('gui')
  test('language-window', find_program('test_window.py'),
    env: language_env, depends: [flyball, translated_examples], protocol: 'tap', suite: 'gui', timeout: 300)
endif
