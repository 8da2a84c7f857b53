exchange_sources = files(
  'fb-exchange.c',
  'fb-finding-list.c',
  'fb-finding-row.c',
  'fb-preview.c',
  'fb-import.c',
)

exchange_sources += gnome.compile_resources('fb-exchange-resources', 'fb-exchange.gresource.xml',
  c_name: 'fb_exchange',
)
