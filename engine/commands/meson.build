commands_lib = static_library('commands',
  'fb-apply-items.c',
  'fb-apply-modules.c',
  'fb-apply-wires.c',
  'fb-apply.c',
  'fb-clip.c',
  'fb-load.c',
  'fb-print.c',
  'fb-quote.c',
  'fb-read.c',
  'fb-script.c',
  dependencies: model_dep,
)
commands_dep = declare_dependency(link_with: commands_lib, dependencies: model_dep)
