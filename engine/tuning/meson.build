tuning_lib = static_library('tuning',
  'fb-fit-data.c',
  'fb-fit-history.c',
  'fb-fit-judge.c',
  'fb-fit-search.c',
  'fb-fit-step.c',
  'fb-fit-task.c',
  'fb-fit.c',
  'fb-ranges.c',
  'fb-trials.c',
  'fb-tune-data.c',
  dependencies: [
    study_dep,
    exchange_dep,
    dependency('cminpack', include_type: 'system'),
    dependency('nlopt', include_type: 'system'),
  ],
)
tuning_dep = declare_dependency(link_with: tuning_lib, dependencies: [study_dep, exchange_dep])
