rig_lib = static_library('rig', 'fb-calls.c', 'fb-random-edit.c', 'fb-rig.c', 'fb-scratch.c', dependencies: engine_dep)
rig_dep = declare_dependency(link_with: rig_lib, dependencies: engine_dep)

foreach name : ['alarms', 'cli', 'composites', 'language', 'loops', 'panels', 'pipes', 'properties', 'running', 'schedule', 'sheets', 'snapshots', 'steady', 'store']
  test(name,
    executable('test-' + name, 'test-' + name + '.c', dependencies: [rig_dep, dependency('sqlite3')]),
    depends: flyball_cli,
    env: test_env,
    protocol: 'tap',
    suite: 'engine',
    timeout: 300,
  )
endforeach
