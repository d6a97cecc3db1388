python = import('python').find_installation(modules: 'cffi', required: python_only)
if not python.found()
  subdir_done()
endif
package_folder = python.get_install_dir(pure: false) / 'scree'

yajl_static = cc.find_library('yajl_s', static: true)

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
  # It is rebuilt whenever a header changes.
  depends: scene_library,
  install: python_only,
  install_dir: [package_folder, false],
)

# Its calls stay inside it, even if the process holds another libscree or YAJL.
python_library = shared_library(
  'scree-python',
  name_suffix: 'so',
  link_whole: scree_static,
  objects: scene_library.extract_all_objects(recursive: false),
  link_args: shared_link_args + cc.get_supported_link_arguments('-Wl,-Bsymbolic') + [
    '-Wl,--version-script=' + glue[1].full_path(),
  ],
  link_depends: glue[1],
  dependencies: [system_deps, yajl_static],
  install: python_only,
  install_dir: package_folder,
)

if python_only
  install_subdir('scree', install_dir: python.get_install_dir(pure: false), exclude_directories: '__pycache__')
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
