if not sdl.found()
  subdir_done()
endif

viewer_environment = {'SCREE': scree_program.full_path()}
test(
  'viewer',
  executable(
    'viewer_tests',
    files('../cli/shell.c', 'painter.c', 'unseen.c'),
    c_args: strict_args,
    dependencies: [criterion, painter_dep, cairo],
  ),
  env: viewer_environment,
  depends: scree_program,
  timeout: 120,
)
test('window', find_program('window.sh'), env: viewer_environment, depends: scree_program, timeout: 300)
