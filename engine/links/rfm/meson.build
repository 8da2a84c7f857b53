# The protocol needs only the C library. The same files are installed with the stand-alone node.
rfm_protocol_inc = include_directories('protocol')
rfm_protocol_sources = files(
  'protocol/fb-rfm-command.c',
  'protocol/fb-rfm-layout.c',
  'protocol/fb-rfm-mapped.c',
  'protocol/fb-rfm-ring.c',
)
rfm_protocol_headers = files('protocol/fb-rfm-memory.h', 'protocol/fb-rfm.h')

links_sources += rfm_protocol_sources
links_sources += files('fb-rfm-channel.c', 'fb-rfm-kinds.c', 'fb-rfm-manager.c', 'fb-rfm-node.c')
