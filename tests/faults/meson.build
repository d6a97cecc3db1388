test(
  'faults',
  executable(
    'test_faults',
    'calls.c',
    'choices.c',
    'game_calls.c',
    'invariants.c',
    'ledger.c',
    'memory.c',
    'random_calls.c',
    c_args: strict_args,
    dependencies: [support_dep, scree_internal_dep],
  ),
  timeout: 120,
)
