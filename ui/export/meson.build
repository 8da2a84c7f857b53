export_sources = files('fb-export-dialog.c', '../common/fb-chooser.c')
