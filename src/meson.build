library_sources += files(
  'base/arena.c',
  'base/error.c',
  'base/float_mode.c',
  'base/memory.c',
  'base/team.c',
)
