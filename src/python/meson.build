python = import('python').find_installation(modules: 'cffi', required: python_only)
if not python.found()
  subdir_done()
endif
site_packages = python.get_install_dir(pure: false)

# Not every system has YAJL as an archive, or as one that a shared library can take in.
yajl_archive = cc.find_library('yajl_s', static: true, required: false)
embeds_yajl = yajl_archive.found() and cc.links(
  'void yajl_alloc(void), yajl_parse(void); void use(void) { yajl_alloc(); yajl_parse(); }',
  args: ['-shared', '-fPIC'],
  dependencies: yajl_archive,
  name: 'YAJL in a shared library',
)
if not embeds_yajl
  warning(
    'There is no position-independent libyajl_s.a, so the Python package will need YAJL\'s shared',
    'library wherever it runs. For a wheel that stands alone, build YAJL with -fPIC.',
  )
endif

glue = custom_target(
  'glue',
  input: ['generate.py', '../tools/scene/scene.h'],
  output: ['_native.py', 'exports.map'],
  command: [
    python,
    '@INPUT0@',
    '@OUTPUT@',
    'libscree-python.so',
    '@INPUT1@',
    cc.cmd_array(),
    '-I' + meson.project_source_root() / 'include',
  ],
  # That includes the same headers, so a change to one renews the glue.
  depends: scene_library,
  install: python_only,
  install_dir: [site_packages / 'scree', false],
)

# Its calls stay inside it, even if the process holds another libscree or YAJL.
private_args = cc.get_supported_link_arguments('-Wl,-Bsymbolic')
if system == 'linux'
  private_args += '-Wl,--version-script=' + glue[1].full_path()
endif
python_library = shared_library(
  'scree-python',
  name_suffix: 'so',
  link_whole: scree_static,
  objects: scene_library.extract_all_objects(recursive: false),
  link_args: shared_link_args + private_args,
  link_depends: glue[1],
  dependencies: [system_deps, embeds_yajl ? yajl_archive : yajl],
  install: python_only,
  install_dir: site_packages / 'scree',
)

if python_only
  install_subdir('scree', install_dir: site_packages, exclude_directories: '__pycache__')
  subdir_done()
endif

# Links, so that PYTHONPATH=build/src/python runs the sources as they stand.
python_package = custom_target(
  'package',
  input: [glue[0], python_library],
  output: 'scree',
  command: [
    'sh',
    '-c',
    'mkdir -p "$0" && find "$0" -xtype l -delete && ln -sfr "$1"/*.* "$2" "$3" "$0"',
    '@OUTPUT@',
    meson.current_source_dir() / 'scree',
    '@INPUT@',
  ],
  build_always_stale: true,
  build_by_default: true,
)
