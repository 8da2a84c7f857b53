<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/flyball/Flyball/ui/snapshots">
    <file>fb-snapshot-list.ui</file>
    <file>fb-steady-dialog.ui</file>
  </gresource>
</gresources>
