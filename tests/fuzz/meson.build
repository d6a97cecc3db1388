# libFuzzer is clang's, and finds little without the sanitizers. `.ci/run fuzz` runs these.
if cc.get_id() != 'clang' or not get_option('b_sanitize').contains('address')
  subdir_done()
endif

foreach name : ['boxes', 'outline', 'scene']
  executable(
    name,
    name + '.c',
    c_args: strict_args,
    link_args: '-fsanitize=fuzzer',
    dependencies: lab_dep,
    build_by_default: false,
  )
endforeach
