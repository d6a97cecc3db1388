criterion = dependency('criterion', required: get_option('tests'))
if not criterion.found()
  subdir_done()
endif

subdir('support')

# Each folder builds one test program.
foreach folder : ['kernels', 'broad', 'api', 'physics', 'determinism', 'scene', 'cli']
  if fs.exists(folder / 'meson.build') and (fs.is_dir('../src/api') or folder not in ['api', 'physics', 'determinism'])
    subdir(folder)
  endif
endforeach
