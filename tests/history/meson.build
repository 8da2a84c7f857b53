foreach name : ['file', 'recording']
  test('history-' + name,
    executable('test-' + name, 'test-' + name + '.c', 'fb-past-rig.c', dependencies: [rig_dep, dependency('sqlite3')]),
    env: test_env,
    protocol: 'tap',
    suite: 'engine',
    timeout: 120,
  )
endforeach

benchmark('history', executable('bench-history', 'bench-history.c', 'fb-past-rig.c', dependencies: rig_dep),
  timeout: 300,
)
