sites_lib = static_library('sites', 'fb-sites.c', dependencies: [served_dep, dependency('sqlite3')])
sites_dep = declare_dependency(link_with: sites_lib, dependencies: [served_dep, dependency('sqlite3')])

foreach name : ['disk', 'kills', 'limits']
  program = executable('test-' + name, 'test-' + name + '.c', dependencies: sites_dep)
  test(name, program, env: test_env, protocol: 'tap', suite: 'engine', timeout: 300)
  if name == 'kills'
    benchmark(name, program, args: ['-m', 'thorough'], env: test_env, timeout: 3600)
  endif
endforeach

benchmark('soak',
  executable('bench-soak', 'bench-soak.c', dependencies: sites_dep),
  args: meson.project_source_root() / 'data/examples/boiler.fbs',
  timeout: 3600,
)
