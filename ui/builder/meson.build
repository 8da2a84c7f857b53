builder_sources = []
