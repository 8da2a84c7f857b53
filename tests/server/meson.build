stage_lib = static_library('stage', 'fb-fake.c', 'fb-stage.c', dependencies: rig_dep)

# These tests count the bytes in use, and what the allocators keep for each thread would count too.
server_env = test_env
server_env.set('G_SLICE', 'always-malloc')
server_env.set('GLIBC_TUNABLES', 'glibc.malloc.tcache_count=0')

foreach name : ['gate', 'http', 'serve', 'stations', 'tls']
  test('server-' + name,
    executable('test-' + name, 'test-' + name + '.c', link_with: [stage_lib, served_lib], dependencies: rig_dep),
    depends: flyball_cli,
    env: server_env,
    protocol: 'tap',
    suite: 'engine',
    timeout: 300,
  )
endforeach
