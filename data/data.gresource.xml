<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/flyball/Flyball">
    <file>style.css</file>
    <file>style-dark.css</file>
    <file>network.css</file>
    <file>operate.css</file>
    <file>lessons.css</file>
    <file>instruct.css</file>
    <file>examples/boiler.fbs</file>
    <file>examples/interlock.fbs</file>
    <file>examples/quadtank.fbs</file>
    <file>examples/servo.fbs</file>
    <file>examples/tank.fbs</file>
    <file>examples/waterworks.fbs</file>
    <file>icons/scalable/actions/fb-alarm-symbolic.svg</file>
    <file>icons/scalable/actions/fb-display-symbolic.svg</file>
    <file>icons/scalable/actions/fb-field-symbolic.svg</file>
    <file>icons/scalable/actions/fb-log-symbolic.svg</file>
    <file>icons/scalable/actions/fb-engine-symbolic.svg</file>
    <file>icons/scalable/actions/fb-freeze-symbolic.svg</file>
    <file>icons/scalable/actions/fb-reset-symbolic.svg</file>
    <file>icons/scalable/actions/fb-run-symbolic.svg</file>
    <file>icons/scalable/actions/fb-step-symbolic.svg</file>
    <file>icons/scalable/actions/fb-trend-symbolic.svg</file>
    <file>icons/scalable/apps/org.flyball.Flyball.svg</file>
  </gresource>
</gresources>
