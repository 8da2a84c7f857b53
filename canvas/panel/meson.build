# What a panel holds and how it is changed. Needs no GTK.
panel_scene_deps = [diagram_dep, instruments_dep]

panel_scene_lib = static_library('flyball-panel-scene',
  'fb-members.c',
  'fb-panel-additions.c',
  'fb-panel-edits.c',
  'fb-panel-feed.c',
  'fb-panel-keys.c',
  'fb-panel-scene.c',
  'fb-panel-symbols.c',
  'fb-panel-types.c',
  'fb-pipes.c',
  dependencies: panel_scene_deps,
)

panel_scene_dep = declare_dependency(link_with: panel_scene_lib, dependencies: panel_scene_deps)

panel_lib = static_library('flyball-panel',
  'fb-panel-actions.c',
  'fb-panel-controls.c',
  'fb-panel-drop.c',
  'fb-panel-live.c',
  'fb-panel-menu.c',
  'fb-panel-operate.c',
  'fb-panel-paint.c',
  'fb-panel-tools.c',
  'fb-panel-truths.c',
  'fb-panel-view.c',
  'fb-prompt.c',
  dependencies: [panel_scene_dep, canvas_dep],
)

panel_dep = declare_dependency(link_with: panel_lib, dependencies: [panel_scene_dep, canvas_dep])
