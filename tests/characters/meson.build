test(
  'characters',
  executable(
    'test_characters',
    files('calls.c', 'levels.c', 'one_way.c', 'platforms.c', 'pushing.c', 'seeded.c', 'stage.c', 'walking.c'),
    c_args: strict_args,
    dependencies: [support_dep, scree_shared_dep],
  ),
  timeout: 120,
)
