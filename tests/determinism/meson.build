test(
  'determinism',
  executable('golden', 'golden.c', c_args: strict_args, dependencies: scree_dep),
  args: openmp.found() ? [] : ['1'],
  timeout: 120,
)
