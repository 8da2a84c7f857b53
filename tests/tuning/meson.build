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
