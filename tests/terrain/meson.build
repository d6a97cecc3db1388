test(
  'terrain',
  executable(
    'test_terrain',
    'blocks.c',
    'casts.c',
    'edits.c',
    'game.c',
    'loads.c',
    'mirror.c',
    'neighbours.c',
    'one_way.c',
    'outlines.c',
    'platforms.c',
    'random_casts.c',
    'random_motions.c',
    'sliding.c',
    c_args: strict_args,
    dependencies: [contact_fixture_dep, scree_shared_dep],
  ),
  timeout: 120,
)

# The scenes and the tests' own short forms share some names, so this is a program apart.
test(
  'heaps',
  executable(
    'test_heaps',
    'heaps.c',
    c_args: strict_args,
    include_directories: '../support',
    dependencies: [scene_dep, criterion],
  ),
  timeout: 120,
)
