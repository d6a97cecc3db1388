cairo = dependency('cairo')

draw_dep = declare_dependency(
  link_with: static_library(
    'draw',
    files('chart_bars.c', 'chart_lines.c', 'chart_rows.c', 'page.c'),
    c_args: strict_args,
    include_directories: tools_includes,
    dependencies: cairo,
  ),
  include_directories: tools_includes,
  dependencies: [cairo, libm],
)
