# A sanitizer's runtime would have to be loaded before the interpreter.
if not python.found() or get_option('b_sanitize') != 'none'
  subdir_done()
endif
if not import('python').find_installation(modules: ['numpy', 'pytest'], required: false).found()
  subdir_done()
endif

test(
  'python',
  python,
  args: ['-B', '-m', 'pytest', '-q', meson.current_source_dir()],
  env: {'PYTHONPATH': meson.project_build_root() / 'src/python', 'SCREE': scree_program.full_path()},
  depends: [python_package, scree_program],
  timeout: 300,
)
