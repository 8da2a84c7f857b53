link_rig_lib = static_library('link-rig', 'fb-link-rig.c', dependencies: served_dep)
link_rig_dep = declare_dependency(link_with: link_rig_lib, dependencies: served_dep)

# subdir('modbus')

subdir('rfm')
