test(
  'query',
  executable(
    'test_query',
    files('bounds.c', 'bounds_seeded.c', 'brute.c', 'draw.c', 'long_lists.c', 'rules.c', 'seeded.c', 'single.c'),
    c_args: strict_args,
    dependencies: [support_dep, scree_shared_dep, dependency('threads')],
  ),
  timeout: 120,
)
