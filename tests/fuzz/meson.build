fuzz_deps = [engine_dep, dependency('sqlite3'), dependency('zlib')]
fuzz_lib = static_library('fuzz',
  'fb-fuzz-commands.c',
  'fb-fuzz-frames.c',
  'fb-fuzz-project.c',
  'fb-fuzz-tables.c',
  'fb-fuzz-wire.c',
  'fb-fuzz.c',
  'fb-patch.c',
  dependencies: fuzz_deps,
)

test('fuzz-found',
  executable('test-found', 'test-found.c', link_with: fuzz_lib, dependencies: fuzz_deps),
  env: test_env,
  protocol: 'tap',
  suite: 'engine',
  timeout: 300,
)

# It links only in the build of `./dev fuzz`. It is declared in all, so that lint knows its flags.
executable('fuzzer', 'fuzzer.c',
  link_args: '-fsanitize=fuzzer',
  link_with: fuzz_lib,
  dependencies: fuzz_deps,
  build_by_default: false,
)
