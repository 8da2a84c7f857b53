panel_dep = declare_dependency(dependencies: [canvas_dep, instruments_dep])
