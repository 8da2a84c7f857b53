canvas_dep = declare_dependency()
