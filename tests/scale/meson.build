large_lib = static_library('large', 'fb-large.c', dependencies: rig_dep)

foreach name : ['scale', 'edit']
  benchmark(name,
    executable('bench-' + name, 'bench-' + name + '.c', link_with: large_lib, dependencies: rig_dep),
    timeout: 600,
  )
endforeach

test('scale',
  executable('test-scale', 'test-scale.c', link_with: large_lib, dependencies: rig_dep),
  env: test_env,
  protocol: 'tap',
  suite: 'engine',
  timeout: 300,
)
