instruments_deps = [widgets_dep, dependency('gdk-pixbuf-2.0'), dependency('librsvg-2.0'), dependency('libxml-2.0')]

subdir('mimic')

instruments_lib = static_library('flyball-instruments',
  'fb-face.c',
  'fb-face-markers.c',
  'fb-face-text.c',
  'fb-image.c',
  'fb-instrument.c',
  'fb-instrument-draw.c',
  'fb-instrument-operate.c',
  'fb-instrument-type.c',
  'fb-library.c',
  'fb-setting.c',
  'fb-svg-instrument.c',
  'fb-svg-look.c',
  'fb-svg-source.c',
  'fb-svg-symbol.c',
  'general/fb-shapes.c',
  mimic_sources,
  dependencies: instruments_deps,
)

instruments_dep = declare_dependency(link_with: instruments_lib, dependencies: instruments_deps)
