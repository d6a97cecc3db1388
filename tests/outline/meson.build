test(
  'outline',
  executable(
    'test_outline',
    'bodies.c',
    'folder.c',
    'known.c',
    'random.c',
    'tiling.c',
    c_args: strict_args,
    dependencies: [support_dep, scene_dep, jansson],
  ),
  timeout: 120,
)
