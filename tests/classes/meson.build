class_station_dep = declare_dependency(
  link_with: static_library('class-station', 'fb-class-station.c', dependencies: rig_dep),
  dependencies: rig_dep,
)

foreach name : ['class', 'class-results']
  test(name,
    executable('test-' + name, 'test-' + name + '.c', dependencies: [class_station_dep, dependency('sqlite3')]),
    env: test_env,
    protocol: 'tap',
    suite: 'engine',
    timeout: 300,
  )
endforeach

test('class-served',
  executable('test-class-served', 'test-class-served.c', link_with: [stage_lib, served_lib], dependencies: class_station_dep),
  env: test_env,
  protocol: 'tap',
  suite: 'engine',
  timeout: 300,
)

benchmark('class', executable('bench-class', 'bench-class.c', dependencies: class_station_dep),
  args: files('../../data/examples/boiler.fbs'),
  env: test_env,
  timeout: 600,
)
