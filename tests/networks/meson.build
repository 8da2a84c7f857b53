network_tests = [
  'heaters',
  'pipework',
  'pumps',
  'random-plants',
  'solver',
  'tanks',
  'waterworks',
]

foreach name : network_tests
  test(name,
    executable('test-' + name, 'test-' + name + '.c', dependencies: rig_dep),
    depends: flyball_cli,
    env: test_env,
    protocol: 'tap',
    suite: name == 'waterworks' ? ['engine', 'long'] : 'engine',
    timeout: 300,
  )
endforeach

benchmark('network', executable('bench-network', 'bench-network.c', dependencies: rig_dep), timeout: 300)
