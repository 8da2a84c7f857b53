links_sources += files(
  'fb-broadcast-socket.c',
  'fb-broadcast.c',
  'fb-datagram.c',
  'fb-listen.c',
  'fb-reception.c',
  'fb-rotation.c',
)
