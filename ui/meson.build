subdir('ahead')
subdir('builder')
subdir('charts')
subdir('exchange')
subdir('operate')
subdir('export')
subdir('find')
subdir('inspector')
subdir('network')
subdir('panes')
subdir('snapshots')
subdir('lessons')
subdir('recordings')
subdir('report')
subdir('why')
subdir('timeline')
subdir('tuning')
subdir('instruct')
subdir('class')
subdir('libraries')
subdir('links')

ui_sources = files(
  'common/fb-chooser.c',
  'common/fb-encodings.c',
  'common/fb-lists.c',
  'common/fb-tooltips.c',
  'common/fb-windows.c',
  'fb-application.c',
  'fb-block-palette.c',
  'fb-click-guard.c',
  'fb-example-card.c',
  'fb-glyph-icon.c',
  'fb-load-button.c',
  'fb-group-dialog.c',
  'fb-model-workspace.c',
  'fb-outage-banner.c',
  'fb-outline.c',
  'fb-page-menu.c',
  'fb-page-tabs.c',
  'fb-page-view.c',
  'fb-palette-row.c',
  'fb-paste-dialog.c',
  'fb-peer-list.c',
  'fb-projects.c',
  'fb-question.c',
  'fb-run-bar.c',
  'fb-sheet-dialogs.c',
  'fb-sheet-row.c',
  'fb-sheet-tree.c',
  'fb-storage-banner.c',
  'fb-tab-stop.c',
  'fb-test-hook.c',
  'fb-user-state.c',
  'fb-welcome.c',
  'fb-window-actions.c',
  'fb-window-choosers.c',
  'fb-window-instruct.c',
  'fb-window-model.c',
  'fb-window-operate.c',
  'fb-window-project.c',
  'fb-window-snapshots.c',
  'fb-window.c',
)

ui_deps = [adwaita_dep, canvas_dep, export_dep, panel_dep, report_dep, widgets_dep, engine_dep, dependency('gio-unix-2.0'), m_dep]

ui_lib = static_library('ui',
  ui_sources,
  ahead_sources,
  builder_sources,
  charts_sources,
  exchange_sources,
  operate_sources,
  export_sources,
  find_sources,
  inspector_sources,
  network_sources,
  panes_sources,
  snapshots_sources,
  lessons_sources,
  recordings_sources,
  report_sources,
  why_sources,
  timeline_sources,
  tuning_ui_sources,
  instruct_sources,
  class_sources,
  libraries_ui_sources,
  links_ui_sources,
  gnome.compile_resources('ui-resources', 'ui.gresource.xml', c_name: 'fb_ui'),
  include_directories: top_inc,
  dependencies: ui_deps,
)

# Whole, so that the templates' resources are kept.
ui_dep = declare_dependency(link_whole: ui_lib, include_directories: top_inc, dependencies: ui_deps + data_dep)
