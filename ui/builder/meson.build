builder_sources = files(
  'fb-panel-bar.c',
)

builder_sources += gnome.compile_resources('fb-builder-resources', 'fb-builder.gresource.xml', c_name: 'fb_builder')
