<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/flyball/panes">
    <file>fb-console-pane.ui</file>
    <file>fb-events-pane.ui</file>
    <file>fb-panes.css</file>
    <file>fb-panes.ui</file>
    <file>fb-pen-row.ui</file>
    <file>fb-trend-pane.ui</file>
  </gresource>
</gresources>
