# A test's name, and its suites.
foreach name, suite : {
}
  test(name,
    executable('test-' + name, 'test-' + name + '.c', dependencies: served_dep),
    env: test_env,
    protocol: 'tap',
    suite: suite,
    timeout: 300,
  )
endforeach
