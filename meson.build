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
cc.has_header('simde/x86/sse2.h', required: true)
simde = declare_dependency()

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
