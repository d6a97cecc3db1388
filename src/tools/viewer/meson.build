sdl = dependency('sdl2', version: '>=2.0.18', required: get_option('viewer'), include_type: 'system')
if not sdl.found()
  cli_sources += files('absent.c')
  subdir_done()
endif

# This needs no window, so the benchmark and the tests use it too.
mesh_dep = declare_dependency(
  link_with: static_library('mesh', 'mesh.c', c_args: strict_args, dependencies: [draw_dep, sdl]),
  dependencies: [draw_dep, sdl],
)

cli_deps += mesh_dep
cli_sources += files(
  'command.c',
  'drag.c',
  'font.c',
  'frame.c',
  'graph.c',
  'history.c',
  'input.c',
  'sat_caption.c',
  'sat_figure.c',
  'sat_pair.c',
  'sat_panel.c',
  'sat_view.c',
  'scene_panel.c',
  'scene_view.c',
  'screen.c',
  'spawn.c',
  'widgets.c',
  'window.c',
)
