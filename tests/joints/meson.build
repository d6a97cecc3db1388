joints_tests = executable(
  'test_joints',
  'lifetime.c',
  'motions.c',
  'rig.c',
  'sleep.c',
  'steps.c',
  'structures.c',
  'types.c',
  c_args: strict_args,
  dependencies: [support_dep, scree_shared_dep],
)
test('joints', joints_tests, timeout: 120)
test('joints_asleep', joints_tests, env: ['SCREE_SLEEP=1'], suite: 'repeat', timeout: 120)
