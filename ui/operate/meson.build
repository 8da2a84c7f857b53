operate_sources = []
