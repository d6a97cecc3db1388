test(
  'collide',
  executable(
    'test_collide',
    'batch.c',
    'brute.c',
    'pair.c',
    'pieces.c',
    'response.c',
    c_args: strict_args,
    dependencies: [support_dep, scree_shared_dep],
  ),
)
