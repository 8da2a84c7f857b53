# The yardsticks get all that this processor has.
yardstick = executable('yardstick', 'yardstick.c',
  c_args: cc.get_supported_arguments('-march=native'),
  dependencies: m_dep,
)
benchmark('loops', executable('bench-loops', 'bench-loops.c', dependencies: rig_dep), args: yardstick, timeout: 300)
