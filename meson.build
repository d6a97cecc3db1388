project(
  'scree',
  'c',
  version: '0.2.0',
  meson_version: '>=0.61',
  default_options: ['c_std=c17', 'buildtype=release', 'warning_level=2'],
)

cc = meson.get_compiler('c')
add_project_arguments('-D_DEFAULT_SOURCE', language: 'c')

# The same bits everywhere: nothing may fuse or reorder arithmetic, as gcc's vectoriser does, or as
# a host's fast math would after link-time optimisation. A target's own flags come last, and so
# overrule CFLAGS and a parent project. CMakeLists.txt has these too.
exact_args = ['-fno-fast-math', '-ffp-contract=off', '-fno-math-errno'] + cc.get_supported_arguments(
  '-fno-tree-vectorize',
  '-fno-tree-slp-vectorize',
  '-fno-allow-store-data-races',
)
add_project_arguments(exact_args, language: 'c')

strict_args = cc.get_supported_arguments(
  '-Wconversion',
  '-Wdouble-promotion',
  '-Wmissing-prototypes',
  '-Wstrict-prototypes',
  '-Wvla',
  '-Wundef',
) + cc.first_supported_argument('-Wshadow=local', '-Wshadow')
names_args = ['-include' + meson.current_source_dir() / 'src/base/names.h']
library_args = strict_args + exact_args + names_args + [
  '-std=c17',
  '-fno-lto',
  '-DSCREE_VERSION="@0@"'.format(meson.project_version()),
]
# Linking with fast math or -Ofast would flush the host's subnormal numbers.
shared_link_args = ['-fno-fast-math', '-O3']
python_only = get_option('python_only')
system = host_machine.system()
if system == 'emscripten'
  library_args += '-msimd128'
elif system == 'windows' and cc.get_id() == 'gcc'
  # gcc does not align the stack for the wide vectors that it keeps there.
  library_args += '-Wa,-muse-unaligned-vector-move'
endif

public_includes = include_directories('include')
internal_includes = include_directories('include', 'src', 'kernels')

libm = cc.find_library('m', required: false)
openmp = dependency('openmp', required: get_option('openmp'))
libdl = cc.find_library('dl', required: false)
system_deps = [libm, libdl, openmp]

# Older SIMDe packages are bare headers, with no pkg-config file.
simde = dependency('simde', required: false)
if not cc.has_header('simde/x86/sse2.h', dependencies: simde)
  error('SIMDe is missing. Install libsimde-dev (Debian, Ubuntu), simde-devel (Fedora) or simde')
endif

library_sources = []
subdir('kernels')
subdir('src')

library_options = {
  'include_directories': internal_includes,
  'dependencies': system_deps,
  'link_whole': kernel_libraries,
  'gnu_symbol_visibility': 'hidden',
  'install': not python_only,
}
scree_static = static_library(
  'scree',
  library_sources,
  c_args: library_args,
  pic: true,
  kwargs: library_options,
)
scree_dep = declare_dependency(
  link_with: scree_static,
  include_directories: public_includes,
  dependencies: system_deps,
)

# The tools see the library only through its public headers.
tools_includes = include_directories('src/tools')

if python_only
  subdir('src/tools/scene')
  subdir('src/python')
  subdir_done()
endif

# For tests of the insides.
scree_internal_dep = declare_dependency(
  compile_args: names_args,
  include_directories: internal_includes,
  dependencies: [scree_dep, simde],
)

if system == 'windows'
  # Objects that mark exports for a DLL would do so in a host that linked them statically.
  shared_library(
    'scree',
    library_sources,
    c_args: library_args + '-DSCREE_BUILDING_DLL',
    kwargs: library_options,
  )
elif system != 'emscripten'
  scree_shared = shared_library(
    'scree',
    link_whole: scree_static,
    link_args: shared_link_args,
    dependencies: system_deps,
    version: meson.project_version(),
    install: true,
  )
  scree_shared_dep = declare_dependency(
    link_with: scree_shared,
    include_directories: public_includes,
    dependencies: libm,
  )
endif

meson.override_dependency('scree', scree_dep)
subdir('packaging')

if get_option('library_only') or meson.is_subproject()
  subdir_done()
endif

subdir('src/tools')
subdir('src/python')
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
