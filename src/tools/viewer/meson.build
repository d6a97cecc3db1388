sdl = dependency('sdl2', version: '>=2.0.18', required: get_option('viewer'), include_type: 'system')
if not sdl.found()
  cli_sources += files('absent.c')
  subdir_done()
endif

# These need no window, so the benchmark and the tests use them too.
mesh_dep = declare_dependency(
  link_with: static_library('mesh', 'mesh.c', c_args: strict_args, dependencies: [draw_dep, sdl]),
  dependencies: [draw_dep, sdl],
)

game_dep = declare_dependency(
  link_with: static_library('game', 'game.c', 'history.c', c_args: strict_args, dependencies: scene_dep),
  dependencies: scene_dep,
)

cli_deps += [mesh_dep, game_dep]
cli_sources += files(
  'command.c',
  'drag.c',
  'font.c',
  'frame.c',
  'game_display.c',
  'gamepad.c',
  'graph.c',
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
