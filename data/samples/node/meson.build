rfm_node = executable('node', 'node.c', rfm_protocol_sources,
  include_directories: rfm_protocol_inc,
  dependencies: dependency('threads'),
)

rfm_node_sources = files('node.c') + rfm_protocol_sources + rfm_protocol_headers
install_data(rfm_node_sources, 'servo-controller.fbs', 'servo-plant.fbs',
  install_dir: get_option('datadir') / 'flyball/node',
)
