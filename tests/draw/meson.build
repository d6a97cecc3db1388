test(
  'draw',
  executable(
    'draw_tests',
    files('camera.c', 'chart.c', 'loads.c', 'picture.c', 'preview.c', 'raster.c', 'scale.c', 'worlds.c'),
    c_args: strict_args,
    dependencies: [draw_dep, criterion],
  ),
)
