criterion = dependency('criterion', required: get_option('tests'))
if not criterion.found()
  subdir_done()
endif

subdir('support')

# Each folder builds one test program.
subdir('kernels')
subdir('broad')
subdir('api')
subdir('physics')
subdir('events')
subdir('joints')
subdir('collide')
subdir('query')
subdir('determinism')
subdir('faults')
subdir('outline')
subdir('scene')
subdir('lab')
subdir('cli')
subdir('readme')
subdir('fuzz')
