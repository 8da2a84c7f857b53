training_tests = [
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
