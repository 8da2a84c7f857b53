<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-flyball-project">
    <comment>Flyball project</comment>
    <comment xml:lang="zh_CN">Flyball 工程</comment>
    <sub-class-of type="application/vnd.sqlite3"/>
    <icon name="org.flyball.Flyball"/>
    <glob pattern="*.flyball"/>
    <!-- SQLite's signature, and then the application_id. -->
    <magic priority="60">
      <match type="string" offset="0" value="SQLite format 3">
        <match type="string" offset="68" value="Flyb"/>
      </match>
    </magic>
  </mime-type>
  <mime-type type="text/x-flyball-script">
    <comment>Flyball script</comment>
    <comment xml:lang="zh_CN">Flyball 脚本</comment>
    <sub-class-of type="text/plain"/>
    <glob pattern="*.fbs"/>
  </mime-type>
</mime-info>
