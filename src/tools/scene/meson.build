# Without pkg-config, which a user of pip may not have.
yajl = cc.find_library('yajl', has_headers: 'yajl/yajl_parse.h', required: false)
if not yajl.found()
  yajl = dependency('yajl', version: '>=2', include_type: 'system', required: false)
endif
if not yajl.found()
  error('YAJL is missing. Install libyajl-dev (Debian, Ubuntu), yajl-devel (Fedora) or yajl')
endif

scene_library = static_library(
  'scene',
  files(
    'bodies.c',
    'builtin.c',
    'concave.c',
    'copies.c',
    'error.c',
    'fields.c',
    'file.c',
    'fill.c',
    'ignored.c',
    'instance.c',
    'jointed.c',
    'joints.c',
    'json.c',
    'json_builder.c',
    'json_parse.c',
    'levels.c',
    'load.c',
    'machines.c',
    'obstacles.c',
    'outline_file.c',
    'packing.c',
    'platformer.c',
    'position.c',
    'random.c',
    'read.c',
    'records.c',
    'rings.c',
    'scene.c',
    'settings.c',
    'stress.c',
    'structures.c',
    'suite.c',
    'sweep.c',
    'templates.c',
    'top_level.c',
    'values.c',
    'write.c',
  ),
  c_args: strict_args,
  include_directories: tools_includes,
  dependencies: [scree_dep, yajl],
)
scene_dep = declare_dependency(
  link_with: scene_library,
  include_directories: tools_includes,
  dependencies: [scree_dep, yajl],
)
