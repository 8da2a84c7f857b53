foreach name : ['axis', 'format', 'series', 'trend-chart']
  test(name, executable('test-' + name, 'test-' + name + '.c', dependencies: widgets_dep),
    env: test_env, protocol: 'tap', suite: 'drawing', timeout: 120)
endforeach

plant_rig_deps = [rig_dep, canvas_dep, instruments_dep]
plant_rig_dep = declare_dependency(
  link_with: static_library('plant-rig', 'fb-plant-rig.c', chart_logic_sources, timeline_logic_sources,
    dependencies: plant_rig_deps),
  dependencies: plant_rig_deps,
)

foreach name : ['chart-forms', 'live-charts', 'strip']
  test(name, executable('test-' + name, 'test-' + name + '.c', dependencies: plant_rig_dep),
    env: test_env, protocol: 'tap', suite: 'drawing', timeout: 120)
endforeach

benchmark('trend-chart', executable('bench-trend-chart', 'bench-trend-chart.c', dependencies: plant_rig_dep),
  timeout: 120)
