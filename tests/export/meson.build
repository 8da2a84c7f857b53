test('export',
  executable('test-export', 'test-export.c', dependencies: [export_dep, rig_dep]),
  depends: flyball_cli,
  env: test_env,
  protocol: 'tap',
  suite: 'drawing',
  timeout: 120,
)
