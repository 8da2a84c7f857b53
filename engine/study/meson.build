study_lib = static_library('study',
  'fb-ahead.c',
  'fb-extrapolate.c',
  'fb-motion.c',
  'fb-steady-data.c',
  'fb-steady-rules.c',
  'fb-steady.c',
  'fb-study.c',
  'fb-thinner.c',
  'fb-why-study.c',
  dependencies: training_dep,
)
study_dep = declare_dependency(link_with: study_lib, dependencies: training_dep)
