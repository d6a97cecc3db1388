# Sanitizers have their own ideas about forks, address space and unloading.
if not openmp.found() or system != 'linux' or get_option('b_sanitize') != 'none'
  subdir_done()
endif

test(
  'guest',
  executable('test_guest', 'process.c', c_args: strict_args, dependencies: [criterion, scree_dep]),
)

unload = executable('unload', 'unload.c', c_args: strict_args, dependencies: libdl)
foreach kind, scree : {'shared': scree_shared_dep, 'static': scree_dep}
  plugin = shared_module('plugin_' + kind, 'plugin.c', c_args: strict_args, dependencies: scree)
  test('unload_' + kind, unload, args: plugin)
endforeach
