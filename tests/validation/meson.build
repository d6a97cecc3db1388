test(
  'validation',
  executable(
    'test_validation',
    'cards.c',
    'gas.c',
    'hopper.c',
    'mechanics.c',
    c_args: strict_args,
    dependencies: [support_dep, experiments_dep, scree_shared_dep],
  ),
  timeout: 120,
)
