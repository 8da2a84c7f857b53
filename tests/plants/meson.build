foreach name : ['allocation', 'boiler', 'quadtank']
  test(name,
    executable('test-' + name, 'test-' + name + '.c', c_args: dist_probe_arg, dependencies: rig_dep),
    depends: dist_probe,
    env: test_env,
    protocol: 'tap',
    suite: name == 'boiler' ? ['engine', 'long'] : 'engine',
    timeout: 300,
  )
endforeach

benchmark('boiler', executable('bench-boiler', 'bench-boiler.c', dependencies: rig_dep),
  args: files('../../data/examples/boiler.fbs'),
  timeout: 120,
)

foreach name : ['boiler', 'tank']
  test(name + '-lessons', flyball_cli,
    args: ['lesson', 'check', files('../../data/examples' / name + '.fbs')],
    suite: name == 'boiler' ? ['engine', 'long'] : 'engine',
    timeout: 300,
  )
endforeach
