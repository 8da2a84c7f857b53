snapshots_sources = files(
  'fb-snapshot-list.c',
  'fb-steady-dialog.c',
)

snapshots_sources += gnome.compile_resources('fb-snapshots-resources', 'fb-snapshots.gresource.xml',
  c_name: 'fb_snapshots',
)
