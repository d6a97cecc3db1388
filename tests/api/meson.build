test(
  'api',
  executable(
    'test_api',
    'arrays.c',
    'broadphase.c',
    'changes.c',
    'handles.c',
    'host.c',
    'input.c',
    'precise.c',
    'snapshot.c',
    'versions.c',
    'world.c',
    c_args: strict_args,
    dependencies: [support_dep, scree_shared_dep],
  ),
  timeout: 120,
)
