# Each folder uses only those before it.
gio = dependency('gio-unix-2.0', include_type: 'system')
subdir('scene')
subdir('lab')
subdir('draw')
jansson = dependency('jansson')
subdir('cli')
subdir('viewer')
