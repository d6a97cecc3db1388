lab_library = static_library(
  'lab',
  files('distributions.c'),
  c_args: strict_args,
  dependencies: scene_dep,
)
lab_dep = declare_dependency(link_with: lab_library, dependencies: [scene_dep, libm])
