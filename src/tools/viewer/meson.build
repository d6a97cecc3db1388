sdl = dependency('sdl2', version: '>=2.0.18', required: get_option('viewer'), include_type: 'system')
if not sdl.found()
  cli_sources += files('absent.c')
  subdir_done()
endif

# From a world to triangles, with no window. The benchmark and the tests use it too.
painter_dep = declare_dependency(
  link_with: static_library(
    'painter',
    files('camera.c', 'duel.c', 'mesh.c', 'overlays.c', 'painter.c', 'pen.c'),
    c_args: strict_args,
    dependencies: [scene_dep, sdl],
  ),
  dependencies: [scene_dep, sdl, libm],
)

cli_deps += painter_dep
cli_sources += files(
  'command.c',
  'font.c',
  'frame.c',
  'graph.c',
  'hand.c',
  'history.c',
  'input.c',
  'sat_caption.c',
  'sat_figure.c',
  'sat_panel.c',
  'sat_view.c',
  'scene_panel.c',
  'scene_view.c',
  'screen.c',
  'subject.c',
  'widgets.c',
  'window.c',
)
