# The tests of rollback use it too.
contact_fixture_dep = declare_dependency(
  sources: files('fixture.c'),
  include_directories: '.',
  dependencies: support_dep,
)

test(
  'contacts',
  executable(
    'test_contacts',
    'agreement.c',
    'arrays.c',
    'budget.c',
    'forces.c',
    'ground.c',
    'groups.c',
    'ignoring.c',
    'measures.c',
    'points.c',
    'scale.c',
    'sensors.c',
    'shrinking.c',
    'waking.c',
    'warm_start.c',
    c_args: strict_args,
    dependencies: [contact_fixture_dep, scree_shared_dep, dependency('threads')],
  ),
  timeout: 120,
)

# It needs the library's own checksum.
test(
  'damaged_pairs',
  executable(
    'test_damaged_pairs',
    'damaged_pairs.c',
    c_args: strict_args,
    dependencies: [contact_fixture_dep, scree_internal_dep],
  ),
)
