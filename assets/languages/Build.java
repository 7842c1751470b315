// Compiles one Java file into `classes`, whatever the file, its classes and its package are called,
// and writes the name of the class that has `main` to the file `main-class`.
//
// Without a file it compiles itself, once for all the class, and prints where this Java is.

import java.io.File;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.ToolProvider;

class Build {
    public static void main(String[] arguments) throws Exception {
        if (arguments.length == 0) {
            String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
            System.out.write((java + "\n").getBytes(StandardCharsets.UTF_8));
            System.exit(ToolProvider.getSystemJavaCompiler().run(null, null, null, "-d", ".", "Build.java"));
        }
        Path classes = Files.createDirectory(Path.of("classes"));
        if (!compile(Path.of(arguments[0]))) {
            System.exit(1);
        }
        ClassLoader loader = new URLClassLoader(new URL[] {classes.toUri().toURL()});
        for (Path file : Files.walk(classes).filter(Files::isRegularFile).sorted().toArray(Path[]::new)) {
            String path = classes.relativize(file).toString();
            String name = path.replaceFirst("\\.class$", "").replace(File.separatorChar, '.');
            for (Method method : loader.loadClass(name).getDeclaredMethods()) {
                if (method.getName().equals("main")) {
                    Files.writeString(Path.of("main-class"), name);
                    return;
                }
            }
        }
        System.err.println("error: no class has a main method");
        System.exit(1);
    }

    static boolean compile(Path file) throws Exception {
        // Unlike javac, this accepts Notepad's byte-order mark, and a comment in another encoding.
        String text = new String(Files.readAllBytes(file), StandardCharsets.UTF_8).replace("\uFEFF", "");
        JavaFileObject source = new SimpleJavaFileObject(file.toUri(), JavaFileObject.Kind.SOURCE) {
            @Override
            public CharSequence getCharContent(boolean ignoreErrors) {
                return text;
            }

            // A course site renames Hanoi.java to ann_1234_Hanoi.java.
            @Override
            public boolean isNameCompatible(String className, JavaFileObject.Kind kind) {
                return !className.endsWith("-info");
            }
        };
        List<String> options = List.of("-d", "classes", "-sourcepath", ".", "-proc:none");
        return ToolProvider.getSystemJavaCompiler().getTask(null, null, null, options, null, List.of(source)).call();
    }
}
