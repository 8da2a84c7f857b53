network_sources = files(
  'fb-network-parts.c',
  'fb-new-user.c',
  'fb-share-dialog.c',
  'fb-sharing.c',
  'fb-users-dialog.c',
  'fb-window-connect.c',
  'fb-window-network.c',
)

network_sources += gnome.compile_resources('fb-network-resources', 'fb-network.gresource.xml',
  c_name: 'fb_network',
)
