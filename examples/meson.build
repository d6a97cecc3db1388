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

# Two rollbacks, the second among debris that has landed.
server = executable('server', 'server.c', c_args: strict_args, dependencies: scree_shared_dep)
test('example_server', server, args: [openmp.found() ? '2' : '1', '72'], timeout: 300)
