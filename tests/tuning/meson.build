# A test's name, and its suites.
foreach name, suite : {
  'fit': 'engine',
  'fit-boiler': ['engine', 'long'],
  'fit-cli': 'engine',
  'fit-step': 'engine',
}
  test(name,
    executable('test-' + name, 'test-' + name + '.c', dependencies: served_dep),
    depends: flyball_cli,
    env: test_env,
    protocol: 'tap',
    suite: suite,
    timeout: 300,
  )
endforeach

tuner_lib = static_library('tuner', 'fb-tuner.c', dependencies: rig_dep)
foreach name, suite : {
  'textbook': ['engine', 'long'],
  'tune': 'engine',
  'tune-boiler': ['engine', 'long'],
  'tune-pid': ['engine', 'long'],
}
  test(name,
    executable('test-' + name, 'test-' + name + '.c', link_with: tuner_lib, dependencies: served_dep),
    depends: flyball_cli,
    env: test_env,
    protocol: 'tap',
    suite: suite,
    timeout: 300,
  )
endforeach

benchmark('tune', executable('bench-tune', 'bench-tune.c', link_with: tuner_lib, dependencies: rig_dep))
