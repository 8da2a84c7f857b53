gui_env = environment({'FLYBALL': flyball.full_path(), 'PYTHONDONTWRITEBYTECODE': '1'})

foreach name : ['loop', 'ahead', 'diagram', 'editing', 'pipes', 'inspector', 'trend', 'files', 'network', 'sheets', 'composites', 'finding', 'exchange', 'recordings', 'panels', 'panel_view', 'operate', 'instruct', 'timeline', 'snapshots', 'lessons', 'class', 'stations', 'report', 'debrief', 'examples', 'why', 'tune', 'fit', 'links', 'access']
  test(name, find_program('test_' + name + '.py'),
    env: gui_env,
    depends: [flyball, flyball_cli],
    protocol: 'tap',
    suite: 'gui',
    priority: name in ['inspector', 'operate'] ? 2 : 1, # the longest start first
    timeout: 300,
  )
endforeach

# The main ways through the window once more, at a station of a server. A word picks a case of its file.
remote_cases = {
  'editing': 'add_replace',
  'operate': 'motor',
  'trend': 'has_a_past',
  'timeline': 'replayed',
  'why': 'explained',
  'ahead': 'foresee',
  'lessons': 'trainee',
  'exchange': 'merged',
  'links': 'is_made',
}

remote_env = gui_env
remote_env.set('FLYBALL_REMOTE', '1')

foreach name, word : remote_cases
  test(name + '-remote', find_program('test_' + name + '.py'),
    args: word,
    env: remote_env,
    depends: [flyball, flyball_cli],
    protocol: 'tap',
    suite: 'gui',
    timeout: 300,
  )
endforeach

gains = []
foreach edition : ['1', '2']
  gains += shared_module('gains-' + edition, 'gains.c', c_args: '-DEDITION=' + edition, dependencies: library_dep)
endforeach

test('libraries', find_program('test_libraries.py'),
  env: {'FLYBALL': flyball.full_path(), 'PYTHONDONTWRITEBYTECODE': '1'},
  depends: [flyball, flyball_cli, gains],
  protocol: 'tap',
  suite: 'gui',
  timeout: 300,
)
