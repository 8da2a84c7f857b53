foreach name : ['exchange-cli', 'merge', 'tag-list']
  test(name,
    executable('test-' + name, 'test-' + name + '.c', dependencies: rig_dep),
    depends: flyball_cli,
    env: test_env,
    protocol: 'tap',
    suite: 'engine',
    timeout: 120,
  )
endforeach
