jansson = dependency('jansson')

scene_library = static_library(
  'scene',
  files(
    'builtin.c',
    'fault.c',
    'fields.c',
    'instance.c',
    'json.c',
    'load.c',
    'random.c',
    'read.c',
    'scene.c',
    'suite.c',
    'write.c',
  ),
  c_args: strict_args,
  include_directories: include_directories('..'),
  dependencies: [scree_dep, jansson],
)
scene_dep = declare_dependency(
  link_with: scene_library,
  include_directories: include_directories('..'),
  dependencies: [scree_dep, jansson],
)
