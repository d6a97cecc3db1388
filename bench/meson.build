support_library = static_library('bench_support', 'support.c', c_args: strict_args)

# The tests run these too.
experiments_dep = declare_dependency(
  link_with: static_library(
    'experiments',
    'validation/cards.c',
    'validation/estimate.c',
    'validation/gas.c',
    'validation/gauge.c',
    'validation/hopper.c',
    'validation/mechanics.c',
    'validation/room.c',
    'validation/simulator_scree.c',
    c_args: strict_args,
    include_directories: public_includes,
    link_with: support_library,
  ),
  include_directories: 'validation',
  dependencies: libm,
)

executable('scree-bench-heap', 'wasm/heap.c', c_args: strict_args, dependencies: scree_dep)

# The memory column asks glibc's heap.
if not cc.has_function('mallinfo2', prefix: '#include <malloc.h>')
  subdir_done()
endif

bench_core = static_library(
  'bench_core',
  'model.c',
  'quality.c',
  c_args: strict_args,
  link_with: support_library,
  dependencies: scene_dep,
)
bench_dep = declare_dependency(
  link_with: bench_core,
  include_directories: '.',
  dependencies: [scene_dep, libm],
)

# Neither peer has a pkg-config file. The member tells a Box2D new enough for the adapters.
peers = []
bench_deps = [bench_dep, lab_dep, jansson, dependency('threads')]
box2d = cc.find_library('box2d', required: false)
if box2d.found() and cc.has_member('b2WorldDef', 'capacity', prefix: '#include <box2d/box2d.h>')
  peers += 'box2d'
  bench_deps += box2d
endif
chipmunk = cc.find_library('chipmunk', has_headers: 'chipmunk/chipmunk.h', required: false)
if chipmunk.found()
  peers += 'chipmunk'
  bench_deps += chipmunk
endif

bench_args = strict_args
foreach peer : peers
  bench_args += '-DHAVE_' + peer.to_upper()
endforeach

engines = static_library(
  'bench_engines',
  'compare.c',
  'engine_scree.c',
  'engines.c',
  'box2d' in peers ? ['boundary.c', 'chains_box2d.c', 'engine_box2d.c', 'joints_box2d.c'] : [],
  'chipmunk' in peers ? 'engine_chipmunk.c' : [],
  c_args: bench_args,
  dependencies: bench_deps,
)

# Each program's own sources, and any adapter of its own for a peer.
programs = {
  'scree-bench-batch': [['batch/main.c'], {}],
  'scree-bench': [['main.c', 'options.c', 'report.c'], {}],
  'scree-bench-contacts': [
    [
      'contacts/common.c',
      'contacts/idle.c',
      'contacts/main.c',
      'contacts/memory.c',
      'contacts/reader.c',
      'contacts/shapes.c',
      'contacts/touches.c',
      'contacts/waking.c',
    ],
    {'box2d': 'contacts/peer_box2d.c'},
  ],
  'scree-bench-embed': [
    ['embed/horde.c', 'embed/horde_scree.c', 'embed/main.c'],
    {'box2d': 'embed/horde_box2d.c'},
  ],
  'scree-bench-outline': [['outline/main.c'], {}],
  'scree-bench-pairs': [['pairs/main.c'], {}],
  'scree-bench-query': [
    ['query/interest.c', 'query/main.c', 'query/rays.c', 'query/scaling.c'],
    {'box2d': 'query/peer_box2d.c'},
  ],
  'scree-bench-server': [
    ['server/game_scree.c', 'server/main.c'],
    {'box2d': ['server/game_box2d.c', 'server/level_box2d.c', 'server/mover_box2d.c']},
  ],
  'scree-bench-stress': [
    [
      'stress/cliffs_frames.c',
      'stress/cliffs_pairs.c',
      'stress/costs.c',
      'stress/ground.c',
      'stress/main.c',
      'stress/standing.c',
    ],
    {},
  ],
  'scree-bench-broad': [
    ['broad/finder_scree.c', 'broad/hard.c', 'broad/main.c', 'broad/timing.c'],
    {'box2d': 'broad/finder_box2d.c', 'chipmunk': 'broad/finder_chipmunk.c'},
  ],
}
foreach name, parts : programs
  sources = parts[0]
  foreach peer : peers
    sources += parts[1].get(peer, [])
  endforeach
  executable(name, sources, c_args: bench_args, link_with: engines, dependencies: bench_deps)
endforeach

manual_dep = declare_dependency(
  link_with: static_library('bench_manual', 'manual.c', c_args: strict_args, dependencies: [draw_dep, gio]),
  dependencies: [draw_dep, gio],
)

# It times the kernels and the tasks from inside a world, and so sees the library's own headers.
executable(
  'scree-bench-figures',
  ['figures/cores.c', 'figures/kernels.c', 'figures/main.c', 'figures/peers.c', 'figures/profile.c'],
  c_args: strict_args,
  link_args: '-Wl,--wrap=scree__team_for',
  link_with: engines,
  dependencies: [manual_dep, bench_deps, scree_internal_dep],
)

executable(
  'scree-bench-validation',
  'validation/main.c',
  'validation/report_cards.c',
  'validation/report_gas.c',
  'validation/report_hopper.c',
  'validation/report_mechanics.c',
  'validation/reports.c',
  'box2d' in peers ? 'validation/simulator_box2d.c' : [],
  c_args: bench_args,
  dependencies: [manual_dep, experiments_dep, bench_deps],
)

if sdl.found()
  executable('scree-bench-view', 'view/main.c', c_args: strict_args, dependencies: [bench_dep, mesh_dep])
endif
