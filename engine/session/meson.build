session_lib = static_library('session',
  'fb-engine-edit.c',
  'fb-engine-files.c',
  'fb-engine-report.c',
  'fb-engine-run.c',
  'fb-engine.c',
  'fb-local-session.c',
  'fb-outbox.c',
  'fb-session.c',
  'fb-watches.c',
  'fb-worker.c',
  dependencies: history_dep,
)
session_dep = declare_dependency(link_with: session_lib, dependencies: history_dep)
