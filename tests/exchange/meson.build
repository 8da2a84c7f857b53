foreach name : ['exchange-cli', 'merge', 'playback', 'recording-files', 'tag-list']
  test(name,
    executable('test-' + name, 'test-' + name + '.c', dependencies: rig_dep),
    depends: flyball_cli,
    env: test_env,
    protocol: 'tap',
    suite: 'engine',
    timeout: 120,
  )
endforeach

benchmark('recording', executable('bench-recording', 'bench-recording.c', dependencies: exchange_dep))
