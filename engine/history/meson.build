history_dep = declare_dependency(dependencies: store_dep)
