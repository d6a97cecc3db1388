test(
  'events',
  executable(
    'test_events',
    'bodies.c',
    'contacts.c',
    'crowd.c',
    'log.c',
    'sensors.c',
    c_args: strict_args,
    dependencies: [support_dep, scree_shared_dep],
  ),
  timeout: 120,
)
