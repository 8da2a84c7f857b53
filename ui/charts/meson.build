# These need no GTK, and the tests use them too.
chart_logic_sources = files('fb-bars.c', 'fb-chart-page.c', 'fb-lineage.c', 'fb-measurer.c', 'fb-samples-file.c')

charts_sources = chart_logic_sources + files(
  'fb-legend.c',
  'fb-pen-row.c',
  'fb-trend-view-actions.c',
  'fb-trend-view-compare.c',
  'fb-trend-view-draw.c',
  'fb-trend-view-edits.c',
  'fb-trend-view-export.c',
  'fb-trend-view-forecast.c',
  'fb-trend-view-input.c',
  'fb-trend-view-menus.c',
  'fb-trend-view-recording.c',
  'fb-trend-view.c',
)
