foreach name : ['pipe-queries', 'query']
  test(name, executable('test-' + name, 'test-' + name + '.c', dependencies: rig_dep),
    env: test_env,
    protocol: 'tap',
    suite: 'engine',
    timeout: 300,
  )
endforeach

if get_option('gui')
  benchmark('finding', find_program('bench_finding.py'),
    args: executable('bench-finding', 'bench-finding.c', dependencies: [ui_dep, rig_dep]),
    env: {'PYTHONDONTWRITEBYTECODE': '1'},
    timeout: 300,
  )
endif
