kernel_tests = executable(
  'test_kernels',
  files('edge_scene.c', 'edges.c'),
  files('joints.c', 'plain_joint.c'),
  files('hilbert.c', 'impact.c', 'near_miss.c', 'sweep.c'),
  files('collide.c', 'fixture.c', 'outline.c', 'plain_solver.c', 'match.c', 'refit.c', 'solver.c'),
  c_args: strict_args,
  dependencies: [criterion, scree_internal_dep],
)
foreach isa : ['avx2', 'avx512']
  test('kernels_' + isa, kernel_tests, env: ['SCREE_ISA=' + isa], timeout: 300)
endforeach
