physics_tests = executable(
  'test_physics',
  'bounce.c',
  'combining.c',
  'continuous.c',
  'crowded.c',
  'far.c',
  'friction.c',
  'impacts.c',
  'mass.c',
  'momentum.c',
  'motion.c',
  'resting.c',
  'scale.c',
  'sleep.c',
  'surfaces.c',
  'textures.c',
  c_args: strict_args,
  dependencies: [support_dep, scree_shared_dep],
)
test('physics', physics_tests, timeout: 120)
test('physics_asleep', physics_tests, env: ['SCREE_SLEEP=1'], suite: 'repeat', timeout: 120)
