# Nothing refers to a resource by symbol, so the linker must be told to keep it.
data_lib = static_library('data',
  gnome.compile_resources('data-resources', 'data.gresource.xml', c_name: 'fb_data'),
  dependencies: gio_dep,
)
data_dep = declare_dependency(link_whole: data_lib)

datadir = get_option('datadir')

install_subdir('examples', install_dir: datadir / 'flyball')

if not get_option('gui')
  subdir_done()
endif

i18n.merge_file(
  input: application_id + '.desktop.in',
  output: application_id + '.desktop',
  type: 'desktop',
  po_dir: '../po',
  install: true,
  install_dir: datadir / 'applications',
)

i18n.merge_file(
  input: application_id + '.metainfo.xml.in',
  output: application_id + '.metainfo.xml',
  po_dir: '../po',
  install: true,
  install_dir: datadir / 'metainfo',
)

install_data(application_id + '.mime.xml', rename: application_id + '.xml', install_dir: datadir / 'mime/packages')
install_data('icons/scalable/apps' / application_id + '.svg', install_dir: datadir / 'icons/hicolor/scalable/apps')

# A system without these tools has no such caches to refresh.
gnome.post_install(
  gtk_update_icon_cache: find_program('gtk4-update-icon-cache', 'gtk-update-icon-cache', required: false).found(),
  update_desktop_database: find_program('update-desktop-database', required: false).found(),
  update_mime_database: find_program('update-mime-database', required: false).found(),
)
