served_lib = static_library('served', 'fb-relay.c', 'fb-served.c', dependencies: rig_dep)
served_dep = declare_dependency(link_with: served_lib, dependencies: rig_dep)

foreach name : ['outage', 'session', 'stations', 'wire']
  test(name,
    executable('test-' + name, 'test-' + name + '.c', dependencies: served_dep),
    env: test_env,
    protocol: 'tap',
    suite: 'engine',
    timeout: 300,
  )
endforeach

benchmark('stations', executable('bench-stations', 'bench-stations.c', dependencies: served_dep), timeout: 600)
