export_sources = files('fb-export-dialog.c')
