//! JUnit 5, beyond what the conformance suite asks of every runner.

use super::project::{Project, repository};

const JUNIT: &str = "/usr/share/java/junit-platform-console-standalone.jar";
const PRICE: &str = "package shop;
class Price {
    static final int[] UNIT = {2};
    static int total(int count) {
        int total = count * UNIT[0];
        switch (count) {
            case 0: return 0;
            case 1: System.exit(1);
            default: total++;
        }
        int share = total;
        return share / (count - 2);
    }
}
";
const TESTS: &str = r#"package shop;
import java.util.stream.Stream;
import org.junit.jupiter.api.*;
import org.junit.jupiter.params.*;
class PriceTest {
    @ParameterizedTest @org.junit.jupiter.params.provider.ValueSource(ints = {2, 1, 0})
    void cases(int count) { Price.total(count); }
    @TestFactory
    Stream<DynamicTest> made() { return Stream.of(3, 0).map(n -> DynamicTest.dynamicTest("same", () -> Price.total(n))); }
    @Test void assumes() { Assumptions.assumeTrue(false); }
}
class UnpreparedTest {
    @BeforeAll static void prepare() { Price.total(2); }
    @Test void one() {}
    @Test void two() {}
}
"#;

#[test]
fn cases_count_one_by_one_and_an_exception_keeps_the_lines_before_it() {
    let project = Project::with(&[
        ("Price.java", PRICE),
        ("PriceTest.java", TESTS),
        (
            "../classes/junit-platform.properties",
            "junit.jupiter.execution.parallel.enabled=true\njunit.jupiter.execution.parallel.mode.default=concurrent",
        ),
    ]);
    assert!(
        project
            .shell(&format!("javac -J-XX:TieredStopAtLevel=1 -cp {JUNIT} -d ../classes *.java"))
            .status
            .success()
    );
    let report = project.rank(&format!(
        "--no-rerun -- java -XX:TieredStopAtLevel=1 -jar {JUNIT} -cp ../classes --scan-classpath"
    ));
    assert_eq!(report.totals(), [3, 4, 1]);
    let counts = [3, 5, 7, 8, 9, 11, 12].map(|line| report.counts(&format!("Price.java:{line}")));
    assert_eq!(counts, [[0, 0], [4, 3], [0, 2], [1, 0], [3, 1], [3, 1], [3, 1]]);
}

#[test]
fn the_hook_compiles_without_warnings() {
    let script = format!(
        "jar xf /usr/share/java/org.jacoco.agent.jar jacocoagent.jar && cp '{}'/*.java . &&
         sed -i \"s/rt\\.internal\\./rt.$(jar tf jacocoagent.jar | grep -om1 'internal_[0-9a-z]*')./\" *.java &&
         javac -J-XX:TieredStopAtLevel=1 --release 8 -Xlint:all,-path,-options -Werror -cp jacocoagent.jar:{JUNIT} -d . *.java",
        repository("src/hooks/java").display()
    );
    let lint = Project::with(&[]).shell(&script);
    assert!(lint.status.success(), "{}", String::from_utf8_lossy(&lint.stderr));
}
