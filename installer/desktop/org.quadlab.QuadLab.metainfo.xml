<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>org.quadlab.QuadLab</id>
  <name>QUAD Lab</name>
  <summary>Benchmark, study and use the QUAD stream cipher</summary>
  <metadata_license>CC0-1.0</metadata_license>
  <project_license>GPL-3.0-or-later</project_license>
  <description>
    <p>
      QUAD Lab compares ways of evaluating quadratic systems on the CPU and the GPU, shows their speed beside a security
      estimate, and keeps every run. It has lessons for a class, and encrypts files.
    </p>
    <p>A file is encrypted twice, with ChaCha20-Poly1305 and with the research cipher QUAD, and stays secret if either holds. This program is unaudited.</p>
  </description>
  <launchable type="desktop-id">org.quadlab.QuadLab.desktop</launchable>
  <provides>
    <binary>quadlab</binary>
    <binary>quadlab-cli</binary>
    <mediatype>application/x-quadlab-encrypted</mediatype>
  </provides>
  <screenshots>
    <screenshot type="default">
      <caption>Methods ranked by their measured rates, beside a security estimate</caption>
      <image>@QUADLAB_SCREENSHOT_URL@/benchmark.png</image>
    </screenshot>
    <screenshot>
      <caption>Speed against security, and the fastest parameters for a level</caption>
      <image>@QUADLAB_SCREENSHOT_URL@/security.png</image>
    </screenshot>
    <screenshot>
      <caption>A lesson of the course</caption>
      <image>@QUADLAB_SCREENSHOT_URL@/classroom.png</image>
    </screenshot>
    <screenshot>
      <caption>Encrypting files and folders</caption>
      <image>@QUADLAB_SCREENSHOT_URL@/files.png</image>
    </screenshot>
  </screenshots>
  <releases>
    <release version="0.3.0" date="2027-01-02">
      <description>
        <ul>
          <li>Encrypts files twice, with ChaCha20-Poly1305 and QUAD, and browses and salvages encrypted folders</li>
          <li>Measures your own methods and systems, also on servers through SSH and Slurm</li>
          <li>Runs grids of parameters, and plots any runs with fitted exponents</li>
          <li>Writes homework for a class, and has a lab</li>
          <li>Has a menu bar, preferences and a search of the manual</li>
        </ul>
      </description>
    </release>
    <release version="0.2.0" date="2026-12-29">
      <description>
        <ul>
          <li>Runs on Windows, and on GPUs of any maker through OpenCL</li>
          <li>Encrypts folders</li>
          <li>Finds the fastest parameters for a level of security, and exports figures for papers</li>
          <li>Has a course of twelve lessons, with exercises and handouts</li>
          <li>Solves larger systems, by Wiedemann's method and by Gray code</li>
        </ul>
      </description>
    </release>
  </releases>
  <content_rating type="oars-1.1"/>
</component>
