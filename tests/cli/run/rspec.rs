//! RSpec, beyond what the conformance suite asks of every runner.

use super::project::{Project, assert_fails, repository};

const PRICE: &str =
    "class Price\n  def total(count)\n    return 0 if count.zero?\n\n    count * 2\n  end\nend\n";
const HELPER: &str = r#"
require "simplecov"
SimpleCov.start
autoload :Price, File.expand_path("../lib/price", __dir__)
RSpec.configure do |config|
  config.fail_fast = true
  config.example_status_persistence_file_path = "examples.txt"
end
"#;
const SPEC: &str = r#"
RSpec.describe "Price" do
  it("is wrong for \"two\" \xFF \u00e9 #{Object.new.inspect}") { expect(Price.new.total(2)).to eq(5) }
  it("is #{"very " * 9000}free") { expect(Price.new.total(0)).to eq(0) }
  it("waits") { pending; expect(Price.new.total(1)).to eq(3) }
  it("starts another RSpec") { expect(`rspec --options /dev/null inner.rb`).to include("1 failure") }
end
"#;

fn shop() -> Project {
    Project::with(&[
        ("lib/price.rb", PRICE),
        ("spec/spec_helper.rb", HELPER),
        ("spec/price_spec.rb", SPEC),
        ("inner.rb", "RSpec.describe('inner') { it('fails') { raise } }"),
        (".rspec", "--require spec_helper --format progress --format html --out report.html"),
        ("Gemfile", "gem 'rake'\ngem 'rspec'\ngem 'simplecov'\n"),
        ("Rakefile", "require 'rspec/core/rake_task'\nRSpec::Core::RakeTask.new\ntask default: :spec\n"),
    ])
}

#[test]
fn rake_runs_the_whole_suite_whatever_its_settings_and_other_files_do() {
    let project = shop();
    project.write("spec/broken_spec.rb", "raise 'no such thing'");
    project.write("spec/fatal_spec.rb", "exit!(1)");
    assert!(project.shell("bundle lock --local").status.success());
    let report = project.rank("--no-rerun -- bundle exec rake");
    assert_eq!(report.totals(), [2, 3, 1]);
    // The failing example is the one that loads the class.
    assert_eq!(
        [2, 3, 5].map(|line| report.counts(&format!("lib/price.rb:{line}"))),
        [[0, 0], [1, 1], [1, 0]]
    );
}

#[test]
fn rake_without_rspec_is_refused() {
    assert_fails(
        &Project::with(&[("Rakefile", "")]).suspectra("run -- rake"),
        2,
        "none of the known runners",
    );
}

#[test]
fn the_hook_works_on_its_own_and_without_warnings() {
    let project = shop();
    project.write("suspectra-journal.jsonl", "an earlier run\n");
    project
        .write("suspectra_rspec.rb", std::fs::read(repository("src/hooks/ruby/suspectra_rspec.rb")).unwrap());
    let lint = project.shell("ruby -wc suspectra_rspec.rb");
    assert_eq!((lint.status.code(), String::from_utf8_lossy(&lint.stderr).as_ref()), (Some(0), ""));
    project.shell("RUBYLIB=\"$PWD\" RUBYOPT=-rsuspectra_rspec bundle exec rspec --no-fail-fast");
    let report = project.report("rank suspectra-journal.jsonl --format json --all");
    assert_eq!((report.totals(), report.counts("lib/price.rb:5")), ([2, 1, 1], [1, 0]));
}
