flyball_cli = executable('flyball-cli',
  'fb-cli-algorithms.c',
  'fb-cli-check-library.c',
  'fb-cli-convert.c',
  'fb-cli-example.c',
  'fb-cli-fit.c',
  'fb-cli-lesson.c',
  'fb-cli-libraries.c',
  'fb-cli-listen.c',
  'fb-cli-maps.c',
  'fb-cli-merge.c',
  'fb-cli-new-library.c',
  'fb-cli-options.c',
  'fb-cli-report.c',
  'fb-cli-run.c',
  'fb-cli-serve.c',
  'fb-cli-steady.c',
  'fb-cli-tune.c',
  'fb-cli-user.c',
  'flyball-cli.c',
  gnome.compile_resources('template-resources', 'template/template.gresource.xml', source_dir: 'template'),
  get_option('gui') ? 'fb-cli-export.c' : [],
  c_args: ['-DFB_PKG_CONFIG_DIR="@0@"'.format(pc_dir), get_option('gui') ? '-DFB_HAVE_DRAWING' : []],
  dependencies: [engine_dep, data_dep, get_option('gui') ? [export_dep, report_dep] : []],
  link_args: only_sdk_link_args,
  install: true,
)

if get_option('gui')
  flyball = executable('flyball', 'flyball.c', dependencies: ui_dep, link_args: only_sdk_link_args, install: true)
endif

# Here and not in data/, since a build with no window has it too.
configure_file(
  input: '../data/flyball@.service.in',
  output: 'flyball@.service',
  configuration: {'bindir': get_option('prefix') / get_option('bindir')},
  install_dir: 'lib/systemd/system',
)
