//! PHPUnit, beyond what the conformance suite asks of every runner.

use std::fs::{self, File};
use std::io::Write;

use super::project::{Project, assert_fails, repository};

const PRICE: &str = "<?php\nclass Price {\n  static function total($count) {\n    if ($count === 0)\n      return 0;\n    return $count * 2;\n  }\n}\n";
const SETTINGS: &str = r#"<phpunit bootstrap="boot.php">
  <testsuites><testsuite name="all"><directory>tests</directory></testsuite></testsuites>
  <logging><junit outputFile="junit.xml"/></logging>
</phpunit>"#;
const TESTS: &str = r#"<?php
class PriceTest extends PHPUnit\Framework\TestCase {
  static function counts() { return ["two \xff" => [2, 5], str_repeat("long", 9000) => [0, 0], [1, 2]]; }
  /** @dataProvider counts */
  function testTotal($count, $total) { $this->assertSame($total, Price::total($count)); }
  function testFree() { $this->assertSame(0, Price::total(0)); return 3; }
  function testEnds() { exit(0); }
  /** @depends testFree */
  function testAfterRestart($count) { $this->assertSame(7, Price::total($count)); }
  /** @depends testEnds */
  function testNeverRuns() { $this->assertTrue(true); }
  /** @runInSeparateProcess */
  function testAlone() { $this->assertSame(0, Price::total(0)); }
}
"#;

fn shop() -> Project {
    Project::with(&[
        ("src/Price.php", PRICE),
        ("tests/PriceTest.php", TESTS),
        ("phpunit.xml", SETTINGS),
        (
            "boot.php",
            "<?php spl_autoload_register(fn ($name) => $name === 'Price' && require 'src/Price.php');",
        ),
        ("composer.json", r#"{"scripts": {"test": "phpunit --coverage-clover clover.xml"}}"#),
    ])
}

#[test]
fn composer_runs_data_sets_dependent_tests_and_isolated_ones() {
    let report = shop().rank("-- composer test");
    assert_eq!(report.totals(), [4, 3, 1]);
    assert_eq!((report.counts("src/Price.php:5"), report.counts("src/Price.php:6")), ([0, 3], [2, 1]));
    let mut failures = report.0["failures"].as_array().unwrap().iter();
    assert!(failures.all(|failure| failure["rerun"] == "fails"), "{}", report.0["failures"]);
}

#[test]
fn php_without_a_driver_gets_the_command_to_install_one() {
    let output = shop().suspectra("run -- php -d pcov.enabled=0 -d xdebug.mode=off /usr/bin/phpunit");
    assert_fails(&output, 1, "apt-get install php-pcov");
}

#[test]
fn the_hook_works_on_its_own_and_is_valid_php() {
    let (project, hooks) = (shop(), repository("src/hooks/php"));
    let mut zip = zip::ZipWriter::new(File::create(project.path("suspectra-phpunit.zip")).unwrap());
    for file in fs::read_dir(&hooks).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap()) {
        let lint = project.shell(&format!("php -d error_reporting=-1 -l '{}'", hooks.join(&file).display()));
        assert!(lint.status.success() && lint.stderr.is_empty(), "{lint:?}");
        zip.start_file(&file, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(&fs::read(hooks.join(file)).unwrap()).unwrap();
    }
    zip.finish().unwrap();
    let settings = "-d auto_prepend_file=phar://suspectra-phpunit.zip/prepend.php -d pcov.directory=.";
    let ran =
        project.shell(&format!("php {settings} -d pcov.enabled=1 /usr/bin/phpunit --filter 'Total|Alone'"));
    assert_eq!(ran.status.code(), Some(1), "{ran:?}");
    let report = project.report("rank suspectra-journal.jsonl --format json --all");
    assert_eq!((report.totals(), report.counts("src/Price.php:5")), ([3, 1, 0], [0, 2]));
}
