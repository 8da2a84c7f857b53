sheet_rig_lib = static_library('sheet-rig', 'fb-sheet-rig.c', dependencies: diagram_dep)

foreach name : ['editing', 'examples', 'layout', 'piping', 'routing', 'shaping']
  exe = executable('test-' + name, 'test-' + name + '.c',
    link_with: sheet_rig_lib,
    dependencies: [diagram_dep, rig_dep],
  )
  test('diagram-' + name, exe, env: test_env, protocol: 'tap', suite: 'drawing', timeout: 120)
endforeach

bench_sources = files('fb-bench.c')
bench_panning = executable('bench-panning', 'bench-panning.c', bench_sources, dependencies: [canvas_dep, rig_dep])
xvfb_run = find_program('xvfb-run', required: false)
if xvfb_run.found()
  benchmark('diagram-panning', xvfb_run,
    args: ['-a', '-s', '-screen 0 1600x1000x24 -nolisten tcp', bench_panning],
    env: ['GSK_RENDERER=cairo', 'GDK_BACKEND=x11', 'GDK_DEBUG=gl-disable', 'GTK_A11Y=none', 'GSETTINGS_BACKEND=memory',
          'GIO_USE_VFS=local', 'DBUS_SESSION_BUS_ADDRESS=disabled:'],
    timeout: 300,
  )
endif
