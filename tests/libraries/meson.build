sample_builds = []
foreach name, defines : {
  'one': [],
  'ten': ['-DRATE=10'],
  'ports': ['-DOTHER_PORTS'],
  'afresh': ['-DSTATE_VERSION=1'],
  'larger': ['-DN_WORDS=4'],
  'picky': ['-DPICKY', '-DRATE=10'],
  'abi': ['-DOTHER_ABI'],
  'bad': ['-DBAD_PORT'],
  'rival': ['-DLIBRARY="Rival"'],
  'standard': ['-DLIBRARY="Usurper"', '-DTALLY="lag"'],
  'boom': ['-DCRASH_AT_LOAD'],
  'foreign': ['-DFOREIGN'],
}
  sample_builds += shared_module(name, 'sample.c',
    name_prefix: '',
    c_args: defines,
    dependencies: library_dep,
    override_options: ['optimization=0'],
  )
endforeach

shelf_lib = static_library('shelf', 'fb-shelf.c', dependencies: served_dep)

foreach name : ['loading', 'missing', 'reloading']
  test('libraries-' + name,
    executable('test-' + name, 'test-' + name + '.c', link_with: shelf_lib, dependencies: served_dep),
    depends: [flyball_cli, sample_builds],
    env: test_env,
    protocol: 'tap',
    suite: 'engine',
    timeout: 300,
  )
endforeach
