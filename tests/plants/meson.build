test('quadtank',
  executable('test-quadtank', 'test-quadtank.c', dependencies: rig_dep),
  env: test_env,
  protocol: 'tap',
  suite: 'engine',
  timeout: 120,
)
