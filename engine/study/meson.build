study_lib = static_library('study',
  'fb-extrapolate.c',
  'fb-motion.c',
  'fb-steady-data.c',
  'fb-steady-rules.c',
  'fb-steady.c',
  'fb-study.c',
  'fb-why-study.c',
  dependencies: training_dep,
)
study_dep = declare_dependency(link_with: study_lib, dependencies: training_dep)
