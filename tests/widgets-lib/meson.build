foreach name : ['axis', 'format', 'series', 'trend-chart']
  test(name, executable('test-' + name, 'test-' + name + '.c', dependencies: widgets_dep),
    env: test_env, protocol: 'tap', suite: 'drawing', timeout: 120)
endforeach

benchmark('trend-chart', executable('bench-trend-chart', 'bench-trend-chart.c', dependencies: widgets_dep))
