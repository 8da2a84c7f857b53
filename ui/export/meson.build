export_sources = []
