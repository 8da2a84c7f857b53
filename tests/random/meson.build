dist_probe = shared_module('dist-probe', 'probe.c', dependencies: library_dep)
dist_probe_arg = '-DPROBE_LIBRARY="@0@"'.format(dist_probe.full_path())
retry_arg = '-DRETRY_LIBRARY="@0@"'.format(retry_library.full_path())

foreach name : ['distributions', 'fit', 'queues', 'retry']
  test('random-' + name,
    executable('test-' + name, 'test-' + name + '.c', c_args: [dist_probe_arg, retry_arg], dependencies: rig_dep),
    depends: [dist_probe, flyball_cli, retry_library], env: test_env, protocol: 'tap', suite: 'engine', timeout: 180)
endforeach
