rfm_peer = executable('peer', 'peer.c',
  include_directories: rfm_protocol_inc,
  objects: links_lib.extract_objects(rfm_protocol_sources),
)
rfm_child_lib = static_library('child', 'fb-child.c', include_directories: top_inc, dependencies: gio_dep)

foreach name, needs : {'rfm-protocol': rig_dep, 'rfm-links': link_rig_dep}
  test(name,
    executable('test-' + name, 'test-' + name + '.c', link_with: rfm_child_lib, dependencies: needs),
    depends: [flyball_cli, rfm_node, rfm_peer],
    env: test_env,
    protocol: 'tap',
    suite: 'engine',
    timeout: 300,
  )
endforeach

benchmark('rfm', executable('bench-rfm', 'bench-rfm.c', dependencies: links_dep), timeout: 300)
