if not sdl.found()
  subdir_done()
endif

viewer_environment = {'SCREE': scree_program.full_path()}
test(
  'viewer',
  executable(
    'viewer_tests',
    files('../cli/shell.c', 'game.c', 'headless.c', 'mesh.c'),
    c_args: strict_args,
    dependencies: [criterion, game_dep, mesh_dep, cairo],
  ),
  env: viewer_environment,
  depends: scree_program,
  timeout: 120,
)
test('window', find_program('window.sh'), env: viewer_environment, depends: scree_program, timeout: 300)
