test(
  'draw',
  executable(
    'draw_tests',
    files('camera.c', 'chart.c', 'image.c'),
    c_args: strict_args,
    dependencies: [draw_dep, criterion],
  ),
)
