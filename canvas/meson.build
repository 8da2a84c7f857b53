# Geometry, routing, layout and drawing. Needs no GTK.
diagram_deps = [runtime_dep, widgets_dep, drawing_dep, gio_dep, m_dep]

diagram_lib = static_library('flyball-diagram',
  'diagram/fb-addition.c',
  'diagram/fb-diagram-block.c',
  'diagram/fb-diagram-picture.c',
  'diagram/fb-edits.c',
  'diagram/fb-hit.c',
  'diagram/fb-index.c',
  'diagram/fb-labels.c',
  'diagram/fb-layers.c',
  'diagram/fb-layout.c',
  'diagram/fb-maze.c',
  'diagram/fb-net.c',
  'diagram/fb-paint-block.c',
  'diagram/fb-paint.c',
  'diagram/fb-router.c',
  'diagram/fb-scene-wires.c',
  'diagram/fb-scene.c',
  'diagram/fb-tidy.c',
  'diagram/fb-way.c',
  'fb-arrange.c',
  'fb-glyph.c',
  'fb-position.c',
  'fb-viewport.c',
  include_directories: top_inc,
  dependencies: diagram_deps,
)

diagram_dep = declare_dependency(
  link_with: diagram_lib,
  include_directories: top_inc,
  dependencies: diagram_deps,
)

# The editing surface, and the diagram view on top of it.
canvas_deps = [diagram_dep, engine_dep, gtk_dep, adwaita_dep]

canvas_lib = static_library('flyball-canvas',
  'diagram/fb-chooser.c',
  'diagram/fb-diagram-actions.c',
  'diagram/fb-diagram-drop.c',
  'diagram/fb-diagram-hints.c',
  'diagram/fb-diagram-live.c',
  'diagram/fb-diagram-menu.c',
  'diagram/fb-diagram-pointer.c',
  'diagram/fb-diagram-tooltip.c',
  'diagram/fb-diagram-view.c',
  'diagram/fb-diagram-wiring.c',
  'diagram/fb-note-editor.c',
  'fb-drag.c',
  'fb-menu.c',
  'fb-overview.c',
  'fb-pens-past.c',
  'fb-pens.c',
  'fb-sprites.c',
  'fb-surface-actions.c',
  'fb-surface-clipboard.c',
  'fb-surface-edit.c',
  'fb-surface-gestures.c',
  'fb-surface-hints.c',
  'fb-surface-input.c',
  'fb-surface-move.c',
  'fb-surface-popover.c',
  'fb-surface-resize.c',
  'fb-surface.c',
  'fb-tiles.c',
  dependencies: canvas_deps,
)

canvas_dep = declare_dependency(link_with: canvas_lib, dependencies: canvas_deps)
