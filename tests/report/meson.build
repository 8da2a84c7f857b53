test('report',
  executable('test-report', 'test-report.c', dependencies: [report_dep, rig_dep]),
  depends: flyball_cli,
  env: test_env,
  protocol: 'tap',
  suite: 'drawing',
  timeout: 120,
)
