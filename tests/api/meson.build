test(
  'api',
  executable(
    'test_api',
    'arrays.c',
    'handles.c',
    'host.c',
    'input.c',
    'versions.c',
    'world.c',
    c_args: strict_args,
    dependencies: [support_dep, scree_shared_dep],
  ),
  timeout: 120,
)

if fs.exists('../../README.md')
readme_source = custom_target(
  input: meson.project_source_root() / 'README.md',
  output: 'readme.c',
  command: ['sed', '-n', '-e', '1,/^```c$/d', '-e', '/^```$/q', '-e', 'p', '@INPUT@'],
  capture: true,
)
test('readme', executable('readme', readme_source, dependencies: scree_dep))
endif
