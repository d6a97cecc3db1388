test(
  'cli',
  executable('cli_tests', files('broadphase.c', 'collide.c', 'decompose.c', 'program.c', 'scale.c', 'shell.c', 'snapshots.c', 'writing.c'), c_args: strict_args, dependencies: criterion),
  env: {'SCREE': scree_program.full_path()},
  depends: scree_program,
)
