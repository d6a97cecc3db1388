cairo = dependency('cairo')

chart_dep = declare_dependency(
  link_with: static_library(
    'chart',
    files('bars.c', 'lines.c', 'page.c', 'rows.c'),
    c_args: strict_args,
    include_directories: include_directories('..'),
    dependencies: cairo,
  ),
  include_directories: include_directories('..'),
  dependencies: [cairo, libm],
)
