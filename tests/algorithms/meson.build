test('expression', executable('test-expression', 'test-expression.c', dependencies: sdk_dep),
  env: test_env, protocol: 'tap', suite: 'engine')

foreach name : [
  'check-options', 'control', 'delay', 'devices', 'dynamics', 'equations', 'functions', 'logic', 'manual',
  'memories', 'pid', 'registry', 'signals', 'sources',
]
  test('algorithms-' + name, executable('test-' + name, 'test-' + name + '.c', dependencies: rig_dep),
    depends: flyball_cli, env: test_env, protocol: 'tap', suite: 'engine', timeout: 120)
endforeach

benchmark('equations', executable('bench-equations', 'bench-equations.c', dependencies: rig_dep))
