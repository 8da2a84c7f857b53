# Put this folder of the build on FLYBALL_LIBRARY_PATH to use it.
retry_library = shared_module('retry', 'retry.c', dependencies: library_dep)

install_data('retry.c', install_dir: datadir / 'flyball/retry')
