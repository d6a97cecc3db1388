test(
  'joints',
  executable(
    'test_joints',
    'lifetime.c',
    'motions.c',
    'rig.c',
    'structures.c',
    'types.c',
    c_args: strict_args,
    dependencies: [support_dep, scree_shared_dep],
  ),
  timeout: 120,
)
