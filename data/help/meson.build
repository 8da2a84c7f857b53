# Manual pages and completion, from what the programs themselves print.
if not meson.can_run_host_binaries()
  subdir_done()
endif

from_help = find_program('from-help.py')
help_files = []

foreach program : [flyball_cli] + (get_option('gui') ? [flyball] : [])
  name = program.name()
  foreach form, places : {
    'man': [name + '.1.in', name + '.1', get_option('mandir') / 'man1'],
    'bash': ['bash.in', name, datadir / 'bash-completion/completions'],
    'zsh': ['zsh.in', '_' + name, datadir / 'zsh/site-functions'],
  }
    help_files += custom_target(name + '-' + form,
      input: places[0],
      output: places[1],
      command: [from_help, form, program, '@INPUT@', '@OUTPUT@'],
      install: true,
      install_dir: places[2],
    )
  endforeach
endforeach
