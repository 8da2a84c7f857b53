gui_env = environment({'FLYBALL': flyball.full_path(), 'PYTHONDONTWRITEBYTECODE': '1'})

foreach name : ['loop', 'ahead', 'diagram', 'editing', 'pipes', 'inspector', 'trend', 'files', 'network', 'sheets', 'composites', 'finding', 'exchange', 'panels', 'panel_view', 'operate', 'instruct', 'timeline', 'snapshots', 'lessons', 'class', 'report', 'debrief', 'examples', 'why']
  test(name, find_program('test_' + name + '.py'),
    env: gui_env,
    depends: flyball,
    protocol: 'tap',
    suite: 'gui',
    priority: name in ['inspector', 'operate'] ? 2 : 1, # the longest start first
    timeout: 300,
  )
endforeach
