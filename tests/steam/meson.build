foreach name : ['drum', 'expansion', 'if97', 'tables']
  test('steam-' + name, executable('test-' + name, 'test-' + name + '.c', dependencies: rig_dep),
    env: test_env, protocol: 'tap', suite: name == 'drum' ? ['engine', 'long'] : 'engine', timeout: 120)
endforeach

benchmark('steam', executable('bench-steam', 'bench-steam.c', dependencies: sdk_dep))
