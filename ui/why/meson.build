why_sources = files(
)
