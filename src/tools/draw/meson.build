cairo = dependency('cairo')

draw_library = static_library(
  'draw',
  files(
    'axis.c',
    'bodies.c',
    'camera.c',
    'canvas.c',
    'chart_bars.c',
    'chart_lines.c',
    'chart_rows.c',
    'decomposition.c',
    'framing.c',
    'image.c',
    'overlays.c',
    'page.c',
    'picture.c',
    'renderer.c',
    'sat_diagram.c',
    'strip_chart.c',
    'style.c',
    'tessellate.c',
  ),
  c_args: strict_args,
  dependencies: [scene_dep, cairo],
)
draw_dep = declare_dependency(link_with: draw_library, dependencies: [scene_dep, cairo, libm])
