panes_sources = files(
  'fb-console-help.c',
  'fb-console-pane.c',
  'fb-events-pane.c',
  'fb-panes.c',
  'fb-pen-row.c',
  'fb-problems-pane.c',
  'fb-recorder.c',
  'fb-table.c',
  'fb-trend-pane.c',
  'fb-value-cell.c',
  'fb-variable-list.c',
  'fb-variables-pane.c',
)

panes_sources += gnome.compile_resources('fb-panes-resources', 'fb-panes.gresource.xml', c_name: 'fb_panes')
