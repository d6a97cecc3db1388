project(
  'scree',
  'c',
  version: '0.1.0',
  meson_version: '>=0.61',
  default_options: ['c_std=c17', 'buildtype=release', 'warning_level=2'],
)

cc = meson.get_compiler('c')
add_project_arguments('-D_DEFAULT_SOURCE', language: 'c')

# The same bits everywhere: nothing may fuse or reorder arithmetic.
add_project_arguments(
  '-ffp-contract=off',
  '-fno-fast-math',
  '-fno-math-errno',
  cc.get_supported_arguments('-fno-tree-vectorize', '-fno-tree-slp-vectorize'),
  language: 'c',
)

strict_args = cc.get_supported_arguments(
  '-Wconversion',
  '-Wdouble-promotion',
  '-Wmissing-prototypes',
  '-Wstrict-prototypes',
  '-Wvla',
  '-Wundef',
) + cc.first_supported_argument('-Wshadow=local', '-Wshadow')
library_args = strict_args + ['-DSCREE_VERSION="@0@"'.format(meson.project_version())]

public_includes = include_directories('include')
internal_includes = include_directories('include', 'src', 'kernels')

libm = cc.find_library('m', required: false)
openmp = dependency('openmp', required: get_option('openmp'))

# Older SIMDe packages are bare headers, with no pkg-config file.
simde = dependency('simde', required: false)
cc.has_header('simde/x86/sse2.h', dependencies: simde, required: true)

library_sources = []
subdir('kernels')
subdir('src')

# With its internal names visible, for the tests.
scree_internal = static_library(
  'scree_internal',
  library_sources,
  c_args: library_args,
  include_directories: internal_includes,
  dependencies: [libm, openmp],
  link_whole: kernel_libraries,
  gnu_symbol_visibility: 'hidden',
  pic: true,
)

scree_internal_dep = declare_dependency(
  link_with: scree_internal,
  include_directories: internal_includes,
  dependencies: [libm, openmp, simde],
)

scree_shared = shared_library(
  'scree',
  link_whole: scree_internal,
  dependencies: [libm, openmp],
  version: meson.project_version(),
  install: true,
)
scree_shared_dep = declare_dependency(
  link_with: scree_shared,
  include_directories: public_includes,
  dependencies: libm,
)

# Internal names have no prefix, and an archive ignores visibility. Merging it into one object lets
# them become local, so that they cannot clash with the host program's.
merged_object = custom_target(
  input: scree_internal,
  output: 'scree_merged.o',
  command: [cc.cmd_array(), '-r', '-nostdlib', '-Wl,--whole-archive', '@INPUT@', '-o', '@OUTPUT@'],
)
sealed_object = custom_target(
  input: merged_object,
  output: 'scree.o',
  command: [find_program('objcopy'), '--localize-hidden', '@INPUT@', '@OUTPUT@'],
)
scree_static = static_library('scree', sealed_object, link_language: 'c', install: true)
scree_dep = declare_dependency(
  link_with: scree_static,
  include_directories: public_includes,
  dependencies: [libm, openmp],
)

meson.override_dependency('scree', scree_dep)
subdir('packaging')

if get_option('library_only') or meson.is_subproject()
  subdir_done()
endif

subdir('src/tools')
scree_program = executable(
  'scree',
  cli_sources,
  c_args: strict_args,
  dependencies: cli_deps,
  install: true,
)
subdir('examples')
install_man('docs/scree.1')
subdir('bench')
subdir('tests')
