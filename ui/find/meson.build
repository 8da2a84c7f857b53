find_sources = files(
  'fb-finder.c',
  'fb-result.c',
  'fb-session-catalog.c',
)

find_sources += gnome.compile_resources('fb-find-resources', 'fb-find.gresource.xml', c_name: 'fb_find')
