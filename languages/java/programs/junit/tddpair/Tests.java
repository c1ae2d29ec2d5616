package tddpair;

import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.engine.JupiterTestEngine;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.launcher.Launcher;
import org.junit.platform.launcher.core.LauncherConfig;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;

/** Runs JUnit once on compiled classes, for languages/java/runner.ts. `versions` are the solution and its mutants. */
public final class Tests {
    private static final String NOT_RUN =
        "JUnit did not run this test. It needs @Test, must return void and be neither private nor static, and its class needs @Nested if it is inside another.";

    public static void main(String[] args) throws IOException, ClassNotFoundException {
        Prints.capture();
        Launcher launcher = LauncherFactory.create(
            LauncherConfig.builder()
                .enableTestEngineAutoRegistration(false)
                .enableTestExecutionListenerAutoRegistration(false)
                .addTestEngines(new JupiterTestEngine())
                .build()
        );
        Map<String, Object> run = Channel.receive();
        if (run == null || Channel.receive() == null) return;
        if (run.containsKey("observed")) Observer.configure(Channel.cast(run.get("observed")));
        List<String> written = Channel.cast(run.get("tests"));
        List<Map<String, String>> versions = Channel.cast(run.getOrDefault("versions", List.of(Map.of())));
        boolean isNumbered = run.containsKey("versions");
        Classes[] loaders = new Classes[versions.size()];
        Report[] reports = new Report[versions.size()];
        int prints = isNumbered ? 0 : (int) run.get("prints");
        for (int i = 0; i < reports.length; i++) {
            Map<String, String> compiled = new HashMap<>(Channel.<Map<String, String>>cast(run.get("classes")));
            if (versions.get(i) != null) compiled.putAll(versions.get(i));
            loaders[i] = new Classes(compiled);
            Failures failures = new Failures(loaders[i], (String) run.get("folder"), (String) run.get("testFile"));
            reports[i] = new Report(written, isNumbered ? i + " > " : "", i > 0, prints, failures);
            reports[i].announce();
        }
        Prints.allow(prints);
        for (int i = 0; i < reports.length; i++) {
            if (versions.get(i) == null) reports[i].settle("", Failures.broken("The code does not compile."));
            else execute(launcher, loaders[i], written, reports[i]);
            // A version's static fields may hold much memory.
            loaders[i] = null;
            reports[i] = null;
        }
        Channel.send("type", "finished");
    }

    private static void execute(Launcher launcher, Classes classes, List<String> written, Report report) throws ClassNotFoundException {
        LauncherDiscoveryRequestBuilder request = LauncherDiscoveryRequestBuilder.request()
            .configurationParameter("junit.jupiter.extensions.autodetection.enabled", "true")
            .configurationParameter("junit.jupiter.testmethod.order.default", Hooks.class.getName());
        for (String name : written.stream().map(test -> test.split(" > ")[0]).distinct().toList()) {
            classes.setClassAssertionStatus(name, true);
            request.selectors(DiscoverySelectors.selectClass(classes.loadClass(name)));
        }
        Hooks.report = report;
        Thread.currentThread().setContextClassLoader(classes);
        launcher.execute(request.build(), report);
        report.settle("", Failures.broken(NOT_RUN));
    }
}
