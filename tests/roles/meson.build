foreach name : ['overtaken', 'permits', 'secrets', 'whole']
  test('roles-' + name,
    executable('test-' + name, 'test-' + name + '.c', 'fb-room.c', dependencies: rig_dep),
    env: test_env,
    protocol: 'tap',
    suite: 'engine',
    timeout: 300,
  )
endforeach

benchmark('whole', executable('bench-whole', 'bench-whole.c', 'fb-room.c', dependencies: rig_dep), timeout: 120)
