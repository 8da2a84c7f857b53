<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/flyball/exchange">
    <file>fb-finding-row.ui</file>
    <file>fb-preview.ui</file>
  </gresource>
</gresources>
