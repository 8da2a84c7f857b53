widgets_deps = [drawing_dep, gio_dep, m_dep]

widgets_lib = static_library('flyball-widgets',
  'fb-axis.c',
  'fb-format.c',
  'fb-painter.c',
  'fb-palette.c',
  'fb-pen.c',
  'fb-raster.c',
  'fb-series.c',
  'fb-text.c',
  'fb-theme.c',
  'fb-time-window.c',
  'fb-trend-chart.c',
  'fb-trend-cursor.c',
  'fb-trend-curves.c',
  'fb-trend-lanes.c',
  'fb-trend-marks.c',
  'fb-xy-chart.c',
  include_directories: top_inc,
  dependencies: widgets_deps,
)

widgets_dep = declare_dependency(
  link_with: widgets_lib,
  include_directories: top_inc,
  dependencies: widgets_deps,
)
