data_dep = declare_dependency()
