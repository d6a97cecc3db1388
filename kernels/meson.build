# Compiled once for each instruction set; see isa.h.
any_width_sources = files(
  'bounce.c',
  'collide.c',
  'commit.c',
  'contacts.c',
  'finish.c',
  'impacts.c',
  'integrate.c',
  'landing.c',
  'pack.c',
  'refit.c',
  'table.c',
)
eight_lane_sources = files(
  'broad_kernels.c',
  'edges.c',
  'joint_pack.c',
  'joints.c',
  'match.c',
  'near_miss.c',
  'region_kernels.c',
  'set_kernels.c',
  'sort_runs.c',
  'split_pairs.c',
  'sweep_kernels.c',
  'trace.c',
  'tree_kernels.c',
)

isa_flags = {'baseline': []}
if host_machine.cpu_family() == 'x86_64'
  avx2 = ['-mavx2', '-mbmi', '-mpopcnt']
  avx512 = avx2 + ['-mavx512dq', '-mavx512bw', '-mavx512vl']
  isa_flags += {'avx2': avx2 + '-DKERNELS_AVX2', 'avx512': avx512 + '-DKERNELS_AVX512'}
endif
if get_option('emulate_avx512')
  library_args += '-DSCREE_EMULATE_AVX512'
  isa_flags += {'avx512': ['-DKERNELS_AVX512', '-Wno-psabi']}
endif

kernel_libraries = []
foreach isa, flags : isa_flags
  kernel_libraries += static_library(
    'kernels_' + isa,
    any_width_sources + (isa == 'avx512' ? [] : eight_lane_sources),
    c_args: library_args + flags,
    include_directories: internal_includes,
    dependencies: simde,
    gnu_symbol_visibility: 'hidden',
    pic: true,
  )
endforeach

library_sources += files('choose.c')
