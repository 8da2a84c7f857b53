<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/flyball/Flyball/ui">
    <file>fb-block-palette.ui</file>
    <file>fb-example-card.ui</file>
    <file>fb-model-workspace.ui</file>
    <file>fb-page-tabs.ui</file>
    <file>fb-page-view.ui</file>
    <file>fb-question.ui</file>
    <file>fb-run-bar.ui</file>
    <file>fb-sheet-row.ui</file>
    <file>fb-sheet-tree.ui</file>
    <file>fb-welcome.ui</file>
    <file>fb-window.ui</file>
    <file>charts/fb-legend.ui</file>
    <file>charts/fb-pen-row.ui</file>
    <file>charts/fb-trend-view.ui</file>
    <file>recordings/fb-recording-view.ui</file>
    <file>timeline/fb-action-list.ui</file>
    <file>timeline/fb-timeline.ui</file>
    <file>libraries/fb-libraries-page.ui</file>
    <file>report/fb-report-window.ui</file>
    <file>panes/fb-console-pane.ui</file>
    <file>panes/fb-panes.ui</file>
    <file>inspector/fb-field.ui</file>
    <file>inspector/fb-inspector.ui</file>
  </gresource>
  <gresource prefix="/org/flyball/Flyball/gtk">
    <file alias="help-overlay.ui">fb-shortcuts.ui</file>
  </gresource>
</gresources>
