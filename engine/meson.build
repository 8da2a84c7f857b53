# From the bottom up. Each layer links only to those before it.
subdir('sdk')
subdir('algorithms')
subdir('model')
subdir('commands')
subdir('runtime')
subdir('store')
subdir('exchange')
subdir('history')
subdir('query')
subdir('study')
subdir('session')

engine_dep = declare_dependency(dependencies: [session_dep, query_dep, exchange_dep])
