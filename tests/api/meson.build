foreach name : ['http', 'users']
  test('api-' + name,
    executable('test-' + name, 'test-' + name + '.c', 'fb-client.c', dependencies: [rig_dep, dependency('jansson')]),
    depends: flyball_cli,
    env: test_env,
    protocol: 'tap',
    suite: 'engine',
    timeout: 300,
  )
endforeach
