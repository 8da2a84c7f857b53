instruct_sources = files(
)
