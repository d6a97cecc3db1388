cli_sources = files(
  'canvas.c',
  'export.c',
  'main.c',
  'message.c',
  'options.c',
  'output.c',
  'picture.c',
  'report.c',
  'run.c',
  'scenes.c',
  'source.c',
  'states.c',
)
cli_deps = [scene_dep, dependency('cairo'), libm]
