rig_lib = static_library('rig', 'fb-rig.c', dependencies: engine_dep)
rig_dep = declare_dependency(link_with: rig_lib, dependencies: engine_dep)
