# A lesson's report, as HTML and PDF. Needs no GTK.
report_deps = [diagram_dep, engine_dep, widgets_dep]

report_lib = static_library('flyball-report',
  'fb-document-html.c',
  'fb-document-layout.c',
  'fb-document-pages.c',
  'fb-document.c',
  'fb-figure.c',
  'fb-lesson-report.c',
  'fb-report-fetch.c',
  dependencies: report_deps,
)
report_dep = declare_dependency(link_with: report_lib, dependencies: report_deps)
