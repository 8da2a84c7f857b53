# From the bottom up. Each layer links only to those before it.
subdir('sdk')
subdir('algorithms')
subdir('model')
subdir('commands')
subdir('runtime')
subdir('store')
subdir('session')

engine_dep = session_dep
