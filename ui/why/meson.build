why_sources = files(
  'fb-why-row.c',
  'fb-why-words.c',
  'fb-why.c',
)

why_sources += gnome.compile_resources('fb-why-resources', 'fb-why.gresource.xml', c_name: 'fb_why_ui')
