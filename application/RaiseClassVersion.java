import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;

/**
 * Rewrites a jar's Java 5 classes as Java 8 classes with the same code. A class archive cannot hold
 * older ones ready to run, so each start would verify and link them again. The jar must also be on
 * the class path.
 */
final class RaiseClassVersion {
  private static final int VERSION_BYTE = 7;

  public static void main(String[] arguments) throws IOException {
    try (FileSystem jar = FileSystems.newFileSystem(Path.of(arguments[0]));
        Stream<Path> files = Files.walk(jar.getPath("/"))) {
      for (Path file : files.filter(each -> each.toString().endsWith(".class")).toList()) {
        byte[] bytes = Files.readAllBytes(file);
        if (bytes[VERSION_BYTE] == Opcodes.V1_5) {
          bytes[VERSION_BYTE] = Opcodes.V1_8;
          ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_FRAMES);
          new ClassReader(bytes).accept(writer, 0);
          Files.write(file, writer.toByteArray());
        }
      }
    }
  }
}
