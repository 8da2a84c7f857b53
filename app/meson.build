flyball_cli = executable('flyball-cli',
  'fb-cli-algorithms.c',
  'fb-cli-convert.c',
  'fb-cli-merge.c',
  'fb-cli-run.c',
  'flyball-cli.c',
  dependencies: engine_dep,
  install: true,
)


if get_option('gui')
  flyball = executable('flyball', 'flyball.c', dependencies: ui_dep, install: true)
endif
