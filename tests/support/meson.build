# add_body() lists the defaults and then the caller's fields, which override them.
support_args = ['-Wno-override-init']

# Link it with one of scree_dep, scree_shared_dep and scree_internal_dep.
support_dep = declare_dependency(
  link_with: static_library(
    'support',
    'support.c',
    c_args: strict_args + support_args,
    include_directories: public_includes,
    dependencies: criterion,
  ),
  compile_args: support_args,
  include_directories: '.',
  dependencies: [criterion, libm],
)
