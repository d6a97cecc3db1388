any_threads = openmp.found() ? [] : ['1']
few_threads = openmp.found() ? ['3'] : ['1']

test(
  'determinism',
  executable('golden', 'golden.c', c_args: strict_args, dependencies: scree_dep),
  # The whole matrix would take minutes under a sanitizer.
  args: get_option('b_sanitize') != 'none' ? few_threads + ['isa', 'avx512'] : any_threads,
  timeout: 120,
)

test(
  'hosts',
  executable('hosts', 'hosts.c', c_args: strict_args, dependencies: [scree_dep, dependency('threads')]),
  args: any_threads,
  timeout: 120,
)
