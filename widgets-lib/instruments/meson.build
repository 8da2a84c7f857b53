instruments_dep = declare_dependency(dependencies: widgets_dep)
