<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/flyball/Flyball/ui/network">
    <file>fb-share-dialog.ui</file>
    <file>fb-users-dialog.ui</file>
  </gresource>
</gresources>
