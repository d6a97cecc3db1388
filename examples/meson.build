# Each checks its own result, and so is a test.
examples = [
  'horde',
  'lidar',
  'rollback',
  'worlds',
]
foreach name : examples
  program = executable(name, name + '.c', c_args: strict_args, dependencies: scree_shared_dep)
  test('example_' + name, program)
endforeach
