criterion = dependency('criterion', required: get_option('tests'))
if not criterion.found()
  subdir_done()
endif

# Each folder builds one test program.
foreach folder : ['kernels', 'broad', 'api', 'physics', 'determinism', 'scene', 'cli']
  if fs.exists(folder / 'meson.build')
    subdir(folder)
  endif
endforeach
