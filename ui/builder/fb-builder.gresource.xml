<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/flyball/Flyball/ui/builder">
    <file>fb-panel-bar.css</file>
    <file>fb-panel-bar.ui</file>
  </gresource>
  <gresource prefix="/org/flyball/Flyball/icons/scalable/actions">
    <file alias="fb-group-symbolic.svg">icons/fb-group-symbolic.svg</file>
    <file alias="fb-new-panel-symbolic.svg">icons/fb-new-panel-symbolic.svg</file>
    <file alias="fb-pipe-symbolic.svg">icons/fb-pipe-symbolic.svg</file>
    <file alias="fb-symbol-symbolic.svg">icons/fb-symbol-symbolic.svg</file>
    <file alias="fb-to-back-symbolic.svg">icons/fb-to-back-symbolic.svg</file>
    <file alias="fb-to-front-symbolic.svg">icons/fb-to-front-symbolic.svg</file>
  </gresource>
</gresources>
