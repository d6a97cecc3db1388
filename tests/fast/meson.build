test(
  'fast',
  executable(
    'test_fast',
    'bounces.c',
    'events.c',
    'impacts.c',
    'near_misses.c',
    'passing.c',
    'ramps.c',
    'rooms.c',
    c_args: strict_args,
    dependencies: [contact_fixture_dep, scree_shared_dep],
  ),
  timeout: 120,
)
