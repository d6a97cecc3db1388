jansson = dependency('jansson')

scene_library = static_library(
  'scene',
  files(
    'builtin.c',
    'concave.c',
    'error.c',
    'fields.c',
    'file.c',
    'instance.c',
    'jointed.c',
    'joints.c',
    'json.c',
    'levels.c',
    'load.c',
    'machines.c',
    'outline_file.c',
  'position.c',
    'random.c',
    'read.c',
    'rings.c',
    'scene.c',
    'settings.c',
    'stress.c',
    'structures.c',
    'suite.c',
    'values.c',
    'write.c',
  ),
  c_args: strict_args,
  include_directories: tools_includes,
  dependencies: [scree_dep, jansson],
)
scene_dep = declare_dependency(
  link_with: scene_library,
  include_directories: tools_includes,
  dependencies: [scree_dep, jansson],
)
