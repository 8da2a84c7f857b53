timeline_sources = files(
)
