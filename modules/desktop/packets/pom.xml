<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.nightjar</groupId>
    <artifactId>nightjar-desktop</artifactId>
    <version>0.1.0</version>
    <relativePath>../pom.xml</relativePath>
  </parent>
  <artifactId>nightjar-desktop-packets</artifactId>
  <packaging>nbm</packaging>
  <description>The tables of packets, conversations and protocols, with their filter box, details and dialogs.</description>

  <dependencies>
    <dependency>
      <groupId>org.nightjar</groupId>
      <artifactId>nightjar-desktop-libraries</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.netbeans.api</groupId>
      <artifactId>org-openide-util</artifactId>
      <version>${netbeans.version}</version>
    </dependency>
    <dependency>
      <groupId>org.netbeans.api</groupId>
      <artifactId>org-openide-util-lookup</artifactId>
      <version>${netbeans.version}</version>
    </dependency>
    <dependency>
      <groupId>org.netbeans.api</groupId>
      <artifactId>org-openide-util-ui</artifactId>
      <version>${netbeans.version}</version>
    </dependency>
    <dependency>
      <groupId>org.nightjar</groupId>
      <artifactId>nightjar-desktop-workspace</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.nightjar</groupId>
      <artifactId>nightjar-desktop-tables</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <groupId>org.apache.netbeans.utilities</groupId>
        <artifactId>nbm-maven-plugin</artifactId>
        <configuration>
          <codeNameBase>org.nightjar.desktop.packets</codeNameBase>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
