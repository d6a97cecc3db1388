formats_args = strict_args + ['-DFORMATS="@0@"'.format(meson.current_source_dir())]

test(
  'formats',
  executable(
    'test_formats',
    'formats.c',
    c_args: formats_args,
    dependencies: [criterion, scene_dep, gio, libm],
  ),
)

test(
  'old_snapshots',
  executable(
    'test_old_snapshots',
    files('contents.c', 'events.c', 'fixture.c', 'handles.c', 'motion.c', 'readings.c'),
    c_args: formats_args,
    dependencies: [support_dep, scree_dep, jansson],
  ),
  timeout: 60,
)

# No test runs this. It is built so that it still works when the next format needs fixtures.
executable(
  'make_fixtures',
  files(
    'make/builder.c',
    'make/catalog.c',
    'make/main.c',
    'make/pyramid.c',
    'make/resting.c',
    'readings.c',
  ),
  c_args: strict_args,
  dependencies: [scree_dep, jansson],
)
