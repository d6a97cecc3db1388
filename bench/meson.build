# The memory column asks glibc's heap.
if not cc.has_function('mallinfo2', prefix: '#include <malloc.h>')
  subdir_done()
endif

bench_core = static_library(
  'bench_core',
  'model.c',
  'quality.c',
  'support.c',
  c_args: strict_args,
  dependencies: scene_dep,
)
bench_dep = declare_dependency(
  link_with: bench_core,
  include_directories: '.',
  dependencies: [scene_dep, libm],
)

bench_sources = files('compare.c', 'engine_scree.c', 'main.c', 'options.c', 'report.c')
bench_deps = [bench_dep, dependency('jansson'), dependency('threads')]
bench_args = strict_args

# Neither peer has a pkg-config file. The member tells a Box2D new enough for the adapter.
box2d = cc.find_library('box2d', required: false)
if box2d.found() and cc.has_member('b2WorldDef', 'capacity', prefix: '#include <box2d/box2d.h>')
  bench_sources += files('engine_box2d.c')
  bench_deps += box2d
  bench_args += '-DHAVE_BOX2D'
endif

chipmunk = cc.find_library('chipmunk', has_headers: 'chipmunk/chipmunk.h', required: false)
if chipmunk.found()
  bench_sources += files('engine_chipmunk.c')
  bench_deps += chipmunk
  bench_args += '-DHAVE_CHIPMUNK'
endif

bench_program = executable('scree-bench', bench_sources, c_args: bench_args, dependencies: bench_deps)
