# libFuzzer is clang's, and finds little without the sanitizers. `.ci/run fuzz` runs these.
if cc.get_id() != 'clang' or not get_option('b_sanitize').contains('address')
  subdir_done()
endif

targets = {'boxes': lab_dep, 'outline': lab_dep, 'scene': lab_dep, 'snapshot': scree_internal_dep}
foreach name, code : targets
  executable(
    name,
    name + '.c',
    c_args: formats_args,
    link_args: '-fsanitize=fuzzer',
    dependencies: code,
    build_by_default: false,
  )
endforeach
