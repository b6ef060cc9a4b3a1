<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.nightjar</groupId>
    <artifactId>nightjar-desktop</artifactId>
    <version>0.1.0</version>
    <relativePath>../pom.xml</relativePath>
  </parent>
  <artifactId>nightjar-desktop-libraries</artifactId>
  <packaging>nbm</packaging>
  <description>The only module that holds the plain jars, since a native library loads in one class loader alone.</description>

  <dependencies>
    <dependency>
      <groupId>org.nightjar</groupId>
      <artifactId>nightjar-report</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.nightjar</groupId>
      <artifactId>nightjar-system</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <groupId>org.apache.netbeans.utilities</groupId>
        <artifactId>nbm-maven-plugin</artifactId>
        <configuration>
          <codeNameBase>org.nightjar.desktop.libraries</codeNameBase>
          <publicPackages>
            <publicPackage>org.nightjar.engine.**</publicPackage>
            <publicPackage>org.nightjar.charts</publicPackage>
            <publicPackage>org.nightjar.report</publicPackage>
            <publicPackage>org.nightjar.system</publicPackage>
            <publicPackage>org.nightjar.system.capture</publicPackage>
            <publicPackage>org.nightjar.recording.common</publicPackage>
          </publicPackages>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
