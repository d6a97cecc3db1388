test(
  'physics',
  executable(
    'test_physics',
    'bounce.c',
    'continuous.c',
    'crowded.c',
    'friction.c',
    'mass.c',
    'momentum.c',
    'motion.c',
    'resting.c',
    'sleep.c',
    'surfaces.c',
    c_args: strict_args,
    dependencies: [support_dep, scree_shared_dep],
  ),
  timeout: 120,
)
