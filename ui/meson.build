subdir('panes')

ui_sources = files(
  'fb-application.c',
  'fb-block-palette.c',
  'fb-click-guard.c',
  'fb-example-card.c',
  'fb-glyph-icon.c',
  'fb-model-workspace.c',
  'fb-projects.c',
  'fb-run-bar.c',
  'fb-test-hook.c',
  'fb-user-state.c',
  'fb-welcome.c',
  'fb-window-actions.c',
  'fb-window-choosers.c',
  'fb-window-project.c',
  'fb-window.c',
  'inspector/fb-editor.c',
  'inspector/fb-field.c',
  'inspector/fb-form.c',
  'inspector/fb-forms.c',
  'inspector/fb-inspector.c',
  'inspector/fb-module-form.c',
  'inspector/fb-port-fields.c',
  'inspector/fb-variable-form.c',
)

ui_deps = [adwaita_dep, canvas_dep, widgets_dep, engine_dep, dependency('gio-unix-2.0'), m_dep]

ui_lib = static_library('ui',
  ui_sources,
  panes_sources,
  gnome.compile_resources('ui-resources', 'ui.gresource.xml', c_name: 'fb_ui'),
  include_directories: top_inc,
  dependencies: ui_deps,
)

# Whole, so that the templates' resources are kept.
ui_dep = declare_dependency(link_whole: ui_lib, include_directories: top_inc, dependencies: ui_deps + data_dep)
