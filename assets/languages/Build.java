// Compiles one Java file into `classes`, whatever the file, its classes and its package are called,
// and writes the name of the class that has `main` to the file `main-class`.
//
// Without a file it compiles itself, once for all the class, and prints where this Java is.

import java.io.File;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.net.URI;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.ToolProvider;

class Build {
    // A file with no class gets one of this name.
    static final String SOURCE = "HanoiSubmission.java";
    // A pause between moves is to take no time. `Thread.sleep` itself cannot be replaced, so the
    // calls of it are.
    static final String SLEEP = "\\b([a-z]+\\.)*(Thread(\\.currentThread\\(\\))?|TimeUnit\\.[A-Z]+)\\.sleep\\b(?=\\s*\\()";
    static final String NO_PAUSE = "package hanoigrade; public class Pause {"
        + " public static void sleep(Object... time) throws InterruptedException {} }";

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
        Class<?> main = mainClass(classes);
        if (main == null) {
            System.err.println("error: no class has a main method");
            System.exit(1);
        }
        Files.writeString(Path.of("main-class"), main.getName());
    }

    // Another class may have a `main` that only tests it, so the file's public class comes first.
    static Class<?> mainClass(Path classes) throws Exception {
        ClassLoader loader = new URLClassLoader(new URL[] {classes.toUri().toURL()}, ClassLoader.getPlatformClassLoader());
        Class<?> first = null;
        for (Path file : Files.walk(classes).filter(Files::isRegularFile).sorted().toArray(Path[]::new)) {
            // A class names its source, which may be another of the student's files.
            if (!Files.readString(file, StandardCharsets.ISO_8859_1).contains(SOURCE)) {
                continue;
            }
            String path = classes.relativize(file).toString();
            Class<?> found = loader.loadClass(path.replaceFirst("\\.class$", "").replace(File.separatorChar, '.'));
            if (Arrays.stream(found.getDeclaredMethods()).map(Method::getName).noneMatch("main"::equals)) {
                continue;
            }
            if (Modifier.isPublic(found.getModifiers()) && found.getEnclosingClass() == null) {
                return found;
            }
            if (first == null) {
                first = found;
            }
        }
        return first;
    }

    static boolean compile(Path file) throws Exception {
        // Unlike javac, this accepts Notepad's byte-order mark, and a comment in another encoding.
        String text = new String(Files.readAllBytes(file), StandardCharsets.UTF_8).replace("\uFEFF", "");
        List<JavaFileObject> sources = List.of(
            source(file.toString(), text.replaceAll(SLEEP, "hanoigrade.Pause.sleep")),
            source("Pause.java", NO_PAUSE));
        List<String> options = List.of("-d", "classes", "-classpath", "classes", "-sourcepath", ".", "-proc:none");
        return ToolProvider.getSystemJavaCompiler().getTask(null, null, null, options, null, sources).call();
    }

    // A course site renames Hanoi.java to ann_1234_Hanoi-1.java, so the name serves only for errors.
    static JavaFileObject source(String name, String text) {
        return new SimpleJavaFileObject(URI.create("file:///" + SOURCE), JavaFileObject.Kind.SOURCE) {
            @Override
            public CharSequence getCharContent(boolean ignoreErrors) {
                return text;
            }

            @Override
            public String getName() {
                return name;
            }

            @Override
            public boolean isNameCompatible(String className, JavaFileObject.Kind kind) {
                return !className.endsWith("-info");
            }
        };
    }
}
