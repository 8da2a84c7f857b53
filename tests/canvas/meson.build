sheet_rig_lib = static_library('sheet-rig', 'fb-sheet-rig.c', dependencies: diagram_dep)

foreach name : ['editing', 'examples', 'layout', 'routing']
  exe = executable('test-' + name, 'test-' + name + '.c',
    link_with: sheet_rig_lib,
    dependencies: [diagram_dep, rig_dep],
  )
  test('diagram-' + name, exe, env: test_env, protocol: 'tap', suite: 'drawing', timeout: 120)
endforeach
