tuning_lib = static_library('tuning',
  'fb-ranges.c',
  'fb-trials.c',
  'fb-tune-data.c',
  dependencies: [
    study_dep,
    dependency('cminpack', include_type: 'system'),
    dependency('nlopt', include_type: 'system'),
  ],
)
tuning_dep = declare_dependency(link_with: tuning_lib, dependencies: study_dep)
