project('consumer', 'c')
executable('fall', 'fall.c', dependencies: dependency('scree', fallback: 'scree'))
