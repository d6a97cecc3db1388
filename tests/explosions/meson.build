test(
  'explosions',
  executable(
    'test_explosions',
    'explosions.c',
    c_args: strict_args,
    dependencies: [support_dep, scree_shared_dep],
  ),
)
