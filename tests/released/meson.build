released = executable('test-released', 'test-released.c', '../history/fb-past-rig.c', dependencies: rig_dep)
test('released', released, env: test_env, protocol: 'tap', suite: 'engine', timeout: 300)

# The source of each must still build, too.
foreach release : ['0.1.0']
  shared_module('released-' + release, release / 'library.c', dependencies: library_dep)
endforeach
