# Compiled once for each instruction set.
kernel_sources = files(
  'bounce.c',
  'broad_kernels.c',
  'collide.c',
  'commit.c',
  'contacts.c',
  'edges.c',
  'finish.c',
  'integrate.c',
  'joint_pack.c',
  'joints.c',
  'landing.c',
  'match.c',
  'near_miss.c',
  'pack.c',
  'refit.c',
  'set_kernels.c',
  'sort_runs.c',
  'split_pairs.c',
  'sweep_kernels.c',
  'table.c',
  'trace.c',
  'tree_kernels.c',
)

isa_flags = {'baseline': []}
if host_machine.cpu_family() == 'x86_64'
  isa_flags += {'avx2': ['-mavx2', '-mbmi', '-mpopcnt']}
endif

kernel_libraries = []
foreach isa, flags : isa_flags
  kernel_libraries += static_library(
    'kernels_' + isa,
    kernel_sources,
    c_args: library_args + flags,
    include_directories: internal_includes,
    dependencies: simde,
    gnu_symbol_visibility: 'hidden',
    pic: true,
  )
endforeach

library_sources += files('choose.c')
