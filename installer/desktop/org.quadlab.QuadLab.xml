<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-quadlab-encrypted">
    <comment>File encrypted with QUAD Lab</comment>
    <icon name="org.quadlab.QuadLab"/>
    <glob pattern="*.quad"/>
    <magic>
      <match type="string" offset="0" value="\x89QUAD\r\n\x1a"/>
    </magic>
  </mime-type>
</mime-info>
