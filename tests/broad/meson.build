test(
  'broad',
  executable(
    'test_broad',
    files('fixture.c', 'idle_index.c', 'idle_merge.c', 'kernels.c', 'pacing.c', 'pairs.c', 'path_descent.c', 'quadtree.c', 'region.c', 'row_order.c', 'sort.c', 'trace.c'),
    c_args: strict_args,
    dependencies: [criterion, scree_internal_dep],
  ),
  timeout: 300,
)
