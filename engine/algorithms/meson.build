algorithms_lib = static_library('flyball-algorithms',
  'fb-arithmetic.c',
  'fb-curve.c',
  'fb-delay.c',
  'fb-first-order.c',
  'fb-logic.c',
  'fb-noise.c',
  'fb-pid.c',
  'fb-rate-limit.c',
  'fb-registry.c',
  'fb-second-order.c',
  'fb-selectors.c',
  'fb-sources.c',
  'fb-timers.c',
  'fb-transfer-function.c',
  dependencies: sdk_dep,
)

algorithms_dep = declare_dependency(link_with: algorithms_lib, dependencies: sdk_dep)
