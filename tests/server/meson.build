stage_lib = static_library('stage', 'fb-fake.c', 'fb-stage.c', dependencies: rig_dep)

foreach name : ['gate', 'http', 'serve', 'stations', 'tls']
  test('server-' + name,
    executable('test-' + name, 'test-' + name + '.c', link_with: stage_lib, dependencies: rig_dep),
    depends: flyball_cli,
    env: test_env,
    protocol: 'tap',
    suite: 'engine',
    timeout: 300,
  )
endforeach
