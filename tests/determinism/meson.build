test(
  'determinism',
  executable('golden', 'golden.c', c_args: strict_args, dependencies: scree_dep),
  args: openmp.found() ? [] : ['1'],
  timeout: 120,
)

test(
  'hosts',
  executable('hosts', 'hosts.c', c_args: strict_args, dependencies: [scree_dep, dependency('threads')]),
  args: openmp.found() ? [] : ['1'],
  timeout: 120,
)
