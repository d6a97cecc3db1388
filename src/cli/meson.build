cli_sources = files(
  'box_source.c',
  'broadphase.c',
  'canvas.c',
  'export.c',
  'host.c',
  'main.c',
  'message.c',
  'options.c',
  'output.c',
  'picture.c',
  'ranking.c',
  'report.c',
  'run.c',
  'scenes.c',
  'source.c',
  'states.c',
)
cli_deps = [scene_dep, lab_dep, chart_dep, cairo, libm]
