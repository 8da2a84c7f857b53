test('expression', executable('test-expression', 'test-expression.c', dependencies: sdk_dep),
  env: test_env, protocol: 'tap', suite: 'engine')

foreach name : ['delay', 'dynamics', 'equations', 'pid', 'registry', 'signals']
  test('algorithms-' + name, executable('test-' + name, 'test-' + name + '.c', dependencies: rig_dep),
    env: test_env, protocol: 'tap', suite: 'engine', timeout: 120)
endforeach
