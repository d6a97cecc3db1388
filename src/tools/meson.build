# The tools see the library only through its public headers. Each folder uses only those before it.
tools_includes = include_directories('.')
subdir('scene')
subdir('lab')
subdir('draw')
jansson = dependency('jansson')
subdir('cli')
subdir('viewer')
