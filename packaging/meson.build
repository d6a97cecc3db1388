install_subdir('../include/scree', install_dir: get_option('includedir'))

# Only a static link needs these. Given as a dependency, OpenMP would reach the user's compile flags.
private_libraries = (openmp.found() ? ['-fopenmp'] : []) + (libm.found() ? ['-lm'] : [])
private_libraries += libdl.found() ? ['-ldl'] : []

import('pkgconfig').generate(
  name: 'scree',
  description: '2D rigid-body physics for very large scenes',
  libraries: ['-L${libdir}', '-lscree'],
  libraries_private: private_libraries,
)

shared_files = {'darwin': 'libscree.dylib', 'windows': 'libscree.dll.a'}

# Meson's cmake module would make CMake a need of every build.
foreach name : ['scree-config.cmake', 'scree-config-version.cmake']
  configure_file(
    input: name + '.in',
    output: name,
    configuration: {
      'version': meson.project_version(),
      'major': meson.project_version().split('.')[0],
      'pointer_size': cc.sizeof('void *'),
      'libdir': get_option('prefix') / get_option('libdir'),
      'includedir': get_option('prefix') / get_option('includedir'),
      'shared_library': shared_files.get(system, 'libscree.so.' + meson.project_version()),
      'private_libraries': ';'.join(private_libraries),
    },
    install_dir: get_option('libdir') / 'cmake/scree',
  )
endforeach
