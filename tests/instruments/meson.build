foreach name : ['mimic', 'svg']
  test(name, executable('test-' + name, 'test-' + name + '.c', dependencies: instruments_dep),
    env: test_env, protocol: 'tap', suite: 'drawing', timeout: 120)
endforeach

specimen_dep = declare_dependency(
  link_with: static_library('specimen', 'fb-specimen.c', dependencies: instruments_dep),
  dependencies: instruments_dep,
)

foreach name : ['indicate', 'manual', 'operate', 'properties', 'registry']
  test('instruments-' + name,
    executable('test-' + name, 'test-' + name + '.c', dependencies: specimen_dep,
      c_args: '-DMANUAL="@0@"'.format(meson.project_source_root() / 'docs/instruments.md')),
    env: test_env, protocol: 'tap', suite: 'drawing', timeout: 240)
endforeach

executable('contact-sheet', 'contact-sheet.c', dependencies: specimen_dep)
benchmark('panel', executable('bench-panel', 'bench-panel.c', dependencies: specimen_dep))
