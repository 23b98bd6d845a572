<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>org.quadlab.QuadLab</id>
  <name>QUAD Lab</name>
  <summary>Benchmark, study and use the QUAD stream cipher</summary>
  <metadata_license>CC0-1.0</metadata_license>
  <project_license>GPL-3.0-or-later</project_license>
  <description>
    <p>
      QUAD Lab compares ways of evaluating quadratic systems on the CPU and in CUDA, shows their speed beside a security
      estimate, and keeps every run. It has lessons for a class, and encrypts files.
    </p>
    <p>QUAD is a research cipher, and this program is unaudited. For real secrets, use age or GnuPG.</p>
  </description>
  <launchable type="desktop-id">org.quadlab.QuadLab.desktop</launchable>
  <provides>
    <binary>quadlab</binary>
    <binary>quadlab-cli</binary>
    <mediatype>application/x-quadlab-encrypted</mediatype>
  </provides>
  <content_rating type="oars-1.1"/>
</component>
