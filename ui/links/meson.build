links_ui_sources = files(
  'fb-link-activity.c',
  'fb-link-dialog.c',
  'fb-link-fields.c',
  'fb-link-monitor.c',
  'fb-link-sender.c',
  'fb-link-sign.c',
  'fb-link-view.c',
  'fb-links-page.c',
  'fb-map-actions.c',
  'fb-map-commands.c',
  'fb-map-dialog.c',
  'fb-map-table.c',
  'fb-tag-picker.c',
  'fb-window-links.c',
)

links_ui_sources += gnome.compile_resources('fb-links-resources', 'fb-links.gresource.xml', c_name: 'fb_links')
