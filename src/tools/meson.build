# The tools see the library only through its public headers. Each folder uses only those before it.
tools_includes = include_directories('.')
gio = dependency('gio-unix-2.0', include_type: 'system')
subdir('scene')
subdir('lab')
subdir('draw')
jansson = dependency('jansson')
subdir('cli')
subdir('viewer')
