//! RSpec: one run, with a hook that reads Ruby's Coverage module around each example.

use super::recognise::program_name;
use super::{Invocation, environment, one_run};
use crate::cli::run::context::Context;
use crate::cli::run::hooks::{self, Files};
use crate::cli::run::problem::{Problem, Result};

const HOOKS: &Files = &[("suspectra_rspec.rb", include_str!("../../../hooks/ruby/suspectra_rspec.rb"))];

pub fn collect(context: &Context, invocation: &Invocation) -> Result<()> {
    let is_rake = invocation.runner.last().is_some_and(|word| program_name(word) == "rake");
    if is_rake && !["spec", ".rspec"].iter().any(|name| context.root.join(name).exists()) {
        return Err(Problem::unknown_runner(&[invocation.runner, invocation.arguments].concat()));
    }
    // Through the environment, the hook also reaches the process that Rake or Bundler starts.
    let library = environment::with_folder("RUBYLIB", hooks::install(context, HOOKS)?)?;
    let options = environment::with_option("RUBYOPT", "-rsuspectra_rspec");
    one_run::supervise(context, context.jobs.unwrap_or(1), || {
        let mut command = context.command(invocation.runner);
        command.args(invocation.arguments).env("RUBYLIB", &library).env("RUBYOPT", &options);
        command
    })
}
