large_lib = static_library('large', 'fb-large.c', dependencies: rig_dep)

# The yardsticks get all that this processor has.
yardstick = executable('yardstick', 'yardstick.c',
  c_args: cc.get_supported_arguments('-march=native'),
  dependencies: m_dep,
)

foreach name, args : {
  'loops': [flyball_cli, yardstick],
  'units': files('../../data/examples/boiler.fbs'),
  'paced': [],
  'scale': [],
  'edit': [],
}
  benchmark(name,
    executable('bench-' + name, 'bench-' + name + '.c', link_with: large_lib, dependencies: rig_dep),
    args: args,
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

print_large = executable('print-large', 'print-large.c', link_with: large_lib, dependencies: rig_dep)
large_env = {
  'FLYBALL_CLI': flyball_cli.full_path(),
  'PRINT_LARGE': print_large.full_path(),
  'PYTHONDONTWRITEBYTECODE': '1',
}

benchmark('memory', find_program('bench_memory.py'), env: large_env, depends: [flyball_cli, print_large], timeout: 600)
if get_option('gui')
  benchmark('opening', find_program('bench_opening.py'),
    env: large_env + {'FLYBALL': flyball.full_path()},
    depends: [flyball, flyball_cli, print_large],
    timeout: 600,
  )
endif
