widgets_dep = declare_dependency()
