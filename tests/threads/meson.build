test('frame-thread',
  executable('test-frame-thread', 'fb-heap-watch.c', 'test-frame-thread.c',
    c_args: retry_arg,
    link_args: ['-Wl,--wrap=g_thread_new', '-Wl,--wrap=sem_wait'],
    dependencies: link_rig_dep,
  ),
  depends: retry_library,
  env: test_env,
  protocol: 'tap',
  suite: 'engine',
  timeout: 300,
)

# The rest is for `./dev races`. It is declared in all builds, so that lint knows its flags.
tsan_locks = shared_module('tsan-locks', 'tsan-locks.c',
  dependencies: gio_dep.partial_dependency(compile_args: true),
  override_options: ['b_sanitize=none'],
  build_by_default: false,
)
planted = executable('test-planted', 'test-planted.c', dependencies: gio_dep, build_by_default: false)

if get_option('b_sanitize') == 'thread'
  # The usual GLib is linked so that its own calls to its locks cannot be interposed.
  open_glib = custom_target(
    output: 'libglib-2.0.so.0',
    command: [cc.cmd_array(), '-shared', '-o', '@OUTPUT@', '-Wl,-soname,libglib-2.0.so.0',
      '-Wl,--whole-archive', '-l:libglib-2.0.a', '-Wl,--no-whole-archive', '-lpcre2-8', '-lm'],
  )
  add_test_setup('races',
    exe_wrapper: ['env', 'LD_PRELOAD=' + tsan_locks.full_path() + ':' + open_glib.full_path()],
    env: {
      'G_SLICE': 'always-malloc',
      'TSAN_OPTIONS': 'halt_on_error=1',
    },
    timeout_multiplier: 5,
  )
  test('planted', planted, depends: [tsan_locks, open_glib], protocol: 'tap')
endif
