foreach name : ['mimic', 'svg']
  test(name, executable('test-' + name, 'test-' + name + '.c', dependencies: instruments_dep),
    env: test_env, protocol: 'tap', suite: 'drawing', timeout: 120)
endforeach
