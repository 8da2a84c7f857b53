puppet_library = shared_module('puppet', 'fb-puppet-library.c', dependencies: library_dep)
puppet_lib = static_library('puppet-rig', 'fb-puppet.c',
  c_args: '-DFB_PUPPET_LIBRARY="@0@"'.format(puppet_library.full_path()),
  dependencies: rig_dep,
)
puppet_dep = declare_dependency(
  link_with: puppet_lib,
  link_args: '-Wl,--export-dynamic-symbol=fb_puppet_configure',
  dependencies: rig_dep,
)

foreach name : ['attributes', 'events', 'processes', 'saved']
  test('kernel-' + name,
    executable('test-' + name, 'test-' + name + '.c', dependencies: puppet_dep, link_depends: puppet_library),
    depends: flyball_cli,
    env: test_env,
    protocol: 'tap',
    suite: 'engine',
    timeout: 300,
  )
endforeach

benchmark('events',
  executable('bench-events', 'bench-events.c', dependencies: puppet_dep, link_depends: puppet_library),
  timeout: 120,
)
