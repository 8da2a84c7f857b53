foreach name : ['building', 'examples', 'live', 'symbols']
  exe = executable('test-' + name, 'test-' + name + '.c', dependencies: [panel_scene_dep, rig_dep])
  test('panel-' + name, exe, env: test_env, protocol: 'tap', suite: 'drawing')
endforeach

bench_panel_view = executable('bench-view', 'bench-view.c', bench_sources, dependencies: [panel_dep, rig_dep])
if xvfb_run.found()
  benchmark('panel-view', xvfb_run,
    args: ['-a', '-s', '-screen 0 1600x1000x24 -nolisten tcp', bench_panel_view],
    env: ['GSK_RENDERER=cairo', 'GDK_BACKEND=x11', 'GDK_DEBUG=gl-disable', 'GTK_A11Y=none', 'GSETTINGS_BACKEND=memory',
          'GIO_USE_VFS=local', 'DBUS_SESSION_BUS_ADDRESS=disabled:'],
    timeout: 300,
  )
endif
