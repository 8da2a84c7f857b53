link_rig_lib = static_library('link-rig', 'fb-link-rig.c', dependencies: served_dep)
link_rig_dep = declare_dependency(link_with: link_rig_lib, dependencies: served_dep)

test('links',
  executable('test-links', 'fb-mock-link.c', 'test-busy-link.c', 'test-link-edits.c', 'test-links.c', 'test-map-list.c',
    dependencies: link_rig_dep),
  depends: flyball_cli,
  env: test_env,
  protocol: 'tap',
  suite: 'engine',
  timeout: 300,
)

subdir('network')

subdir('rfm')
