readme_source = custom_target(
  input: meson.project_source_root() / 'README.md',
  output: 'readme.c',
  command: ['sed', '-n', '-e', '1,/^```c$/d', '-e', '/^```$/q', '-e', 'p', '@INPUT@'],
  capture: true,
)

# Five unit boxes on a floor at y = 0 leave the last one's centre at 4.5.
test(
  'readme',
  find_program('sh'),
  args: [
    '-c',
    'said=$("$0") && echo "$said" && test "$said" = "the top box rests at y = 4.5"',
    executable('readme', readme_source, dependencies: scree_dep),
  ],
)
