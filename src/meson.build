library_sources += files(
  'base/arena.c',
  'base/error.c',
  'base/float_mode.c',
  'base/memory.c',
  'base/sort.c',
  'base/team.c',
  'broad/broad.c',
  'broad/idle_index.c',
)
