widgets_deps = [drawing_dep, gio_dep, m_dep]

widgets_lib = static_library('flyball-widgets',
  'fb-format.c',
  include_directories: top_inc,
  dependencies: widgets_deps,
)

widgets_dep = declare_dependency(
  link_with: widgets_lib,
  include_directories: top_inc,
  dependencies: widgets_deps,
)
