cairo = dependency('cairo')
draw_deps = [scene_dep, cairo, dependency('glib-2.0', include_type: 'system')]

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
    'force_chains.c',
    'framing.c',
    'image.c',
    'legend.c',
    'listing.c',
    'loads.c',
    'overlays.c',
    'page.c',
    'picture.c',
    'preview.c',
    'raster.c',
    'renderer.c',
    'sat_diagram.c',
    'scale.c',
    'strip_chart.c',
    'style.c',
    'surfaces.c',
    'tessellate.c',
  ),
  c_args: strict_args,
  dependencies: draw_deps,
)
draw_dep = declare_dependency(link_with: draw_library, dependencies: [draw_deps, libm])
