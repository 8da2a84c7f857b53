# Sheets as PDF, SVG and PNG. Needs no GTK.
export_lib = static_library('flyball-export', 'fb-export.c', 'fb-title-block.c', dependencies: diagram_dep)
export_dep = declare_dependency(link_with: export_lib, dependencies: diagram_dep)
