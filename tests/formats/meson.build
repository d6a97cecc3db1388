test(
  'formats',
  executable(
    'test_formats',
    'formats.c',
    c_args: strict_args + ['-DFORMATS="@0@"'.format(meson.current_source_dir())],
    dependencies: [criterion, scene_dep, libm],
  ),
)
