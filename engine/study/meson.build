study_lib = static_library('study',
  'fb-extrapolate.c',
  'fb-motion.c',
  'fb-steady-data.c',
  'fb-steady-rules.c',
  'fb-steady.c',
  'fb-study.c',
  dependencies: store_dep,
)
study_dep = declare_dependency(link_with: study_lib, dependencies: store_dep)
