links_sources += files(
  'fb-modbus-answer.c',
  'fb-modbus-client.c',
  'fb-modbus-map.c',
  'fb-modbus-point.c',
  'fb-modbus-request.c',
  'fb-modbus-server.c',
)
links_needs += dependency('libmodbus', version: '>= 3.1.6')
