<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.nightjar</groupId>
    <artifactId>nightjar-parent</artifactId>
    <version>0.1.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>
  <artifactId>nightjar-recording</artifactId>
  <description>The recording folder: its layout, writer, reader, lock and stop request.</description>

  <dependencies>
    <dependency>
      <groupId>org.nightjar</groupId>
      <artifactId>nightjar-proto</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>
</project>
