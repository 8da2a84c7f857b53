panes_sources = files(
  'fb-console-help.c',
  'fb-console-pane.c',
  'fb-events-pane.c',
  'fb-filter-bar.c',
  'fb-grid-cells.c',
  'fb-grid-input.c',
  'fb-grid.c',
  'fb-listing-pane.c',
  'fb-menus.c',
  'fb-panes.c',
  'fb-pen-row.c',
  'fb-problems-pane.c',
  'fb-recorder.c',
  'fb-table-actions.c',
  'fb-table-editing.c',
  'fb-table-pane.c',
  'fb-table.c',
  'fb-trend-pane.c',
  'fb-uses-pane.c',
  'fb-watch-pane.c',
)

panes_sources += gnome.compile_resources('fb-panes-resources', 'fb-panes.gresource.xml', c_name: 'fb_panes')
