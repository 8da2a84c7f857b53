training_tests = [
  'ahead',
  'paced-replay',
  'lesson-files',
  'lessons',
  'timeline',
  'upsets',
  'why',
]

foreach name : training_tests
  test(name,
    executable('test-' + name, 'test-' + name + '.c', dependencies: rig_dep),
    depends: flyball_cli,
    env: test_env,
    protocol: 'tap',
    suite: 'engine',
    timeout: 300,
  )
endforeach

test('saved-run',
  executable('test-saved-run', 'test-saved-run.c', '../history/fb-past-rig.c', dependencies: [rig_dep, dependency('sqlite3')]),
  env: test_env,
  protocol: 'tap',
  suite: 'engine',
  timeout: 300,
)

benchmark('seek', executable('bench-seek', 'bench-seek.c', dependencies: rig_dep), env: test_env, timeout: 600)

benchmark('why', executable('bench-why', 'bench-why.c', dependencies: rig_dep),
  args: files('../../data/examples/boiler.fbs'),
  timeout: 120,
)
