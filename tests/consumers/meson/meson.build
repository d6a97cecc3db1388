project('consumer', 'c')
scree = dependency('scree', fallback: 'scree')
executable('fall', 'fall.c', dependencies: scree)
executable('golden', 'golden/golden.c', c_args: ['-fno-fast-math', '-ffp-contract=off'], dependencies: scree)
