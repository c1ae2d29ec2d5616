<?xml version="1.0" encoding="UTF-8"?>
<!-- Runs one problem's tests. In the workspace: mvn -q -f support/java test -Dproblem=FOLDER -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>tdd-pair</groupId>
  <artifactId>problems</artifactId>
  <version>1</version>

  <properties>
    <problem>no-problem-given</problem>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <maven.compiler.source>${java.specification.version}</maven.compiler.source>
    <maven.compiler.target>${java.specification.version}</maven.compiler.target>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter</artifactId>
      <version>5.11.4</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <directory>target/${problem}</directory>
    <sourceDirectory>src</sourceDirectory>
    <!-- The solution is compiled with the tests, so that a class of its own, such as Node, replaces the one in src. -->
    <testSourceDirectory>../../${problem}</testSourceDirectory>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <version>3.13.0</version>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <version>3.2.5</version>
        <configuration>
          <argLine>-Xss64m -Xmx1g</argLine>
          <failIfNoTests>true</failIfNoTests>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
