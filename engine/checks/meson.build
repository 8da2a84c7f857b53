checks_lib = static_library('checks', 'fb-checks.c', 'fb-test-bed.c', dependencies: session_dep)
checks_dep = declare_dependency(link_with: checks_lib, dependencies: session_dep)
