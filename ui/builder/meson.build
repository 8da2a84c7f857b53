builder_sources = files(
  'fb-alarms-pane.c',
  'fb-builder-actions.c',
  'fb-builder-files.c',
  'fb-builder.c',
  'fb-panel-bar.c',
  'fb-session-panels.c',
  'fb-thumbnail.c',
)

builder_sources += gnome.compile_resources('fb-builder-resources', 'fb-builder.gresource.xml', c_name: 'fb_builder')
