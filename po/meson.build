catalogues = i18n.gettext('flyball', preset: 'glib')[0]

translated_examples = custom_target('translated-examples',
  output: 'examples',
  depfile: 'examples.d',
  command: [
    find_program('examples.py'), 'translate', meson.project_source_root() / 'data/examples',
    '@OUTPUT@', '@DEPFILE@', catalogues,
  ],
  install: true,
  install_dir: get_option('datadir') / 'flyball',
)
