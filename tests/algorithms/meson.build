test('expression', executable('test-expression', 'test-expression.c', dependencies: sdk_dep),
  env: test_env, protocol: 'tap', suite: 'engine')
