test(
  'query',
  executable(
    'test_query',
    'draw.c',
    c_args: strict_args,
    dependencies: [support_dep, scree_shared_dep],
  ),
  timeout: 120,
)
