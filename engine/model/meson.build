model_lib = static_library('model',
  'fb-alarm.c',
  'fb-composite.c',
  'fb-edit.c',
  'fb-error.c',
  'fb-item.c',
  'fb-model.c',
  'fb-properties.c',
  'fb-rules.c',
  'fb-shape.c',
  'fb-tree.c',
  dependencies: algorithms_dep,
)
model_dep = declare_dependency(link_with: model_lib, dependencies: algorithms_dep)
