project = meson.project_source_root()

test(
  'options',
  find_program('python3'),
  args: [files('options.py'), scree_program, project / 'docs'],
)

test(
  'stress_tests',
  find_program('stress_tests.sh'),
  args: [scree_program, project],
  suite: 'repeat',
  timeout: 120,
)
