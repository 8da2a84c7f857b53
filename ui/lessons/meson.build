lessons_sources = files(
)
