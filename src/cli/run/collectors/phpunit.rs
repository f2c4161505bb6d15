//! PHPUnit: one run, with a hook that reads the counters of pcov or Xdebug around each test.

use std::{env, io};

use super::recognise::{program, program_name};
use super::{Invocation, one_run};
use crate::cli::run::context::Context;
use crate::cli::run::hooks::{self, Files};
use crate::cli::run::problem::Result;

const HOOKS: &Files = &[
    ("prepend.php", include_str!("../../../hooks/php/prepend.php")),
    ("bootstrap.php", include_str!("../../../hooks/php/bootstrap.php")),
    ("Isolated.php", include_str!("../../../hooks/php/Isolated.php")),
    ("Journal.php", include_str!("../../../hooks/php/Journal.php")),
    ("Listener.php", include_str!("../../../hooks/php/Listener.php")),
    ("Plan.php", include_str!("../../../hooks/php/Plan.php")),
    ("Recorder.php", include_str!("../../../hooks/php/Recorder.php")),
    ("Selection.php", include_str!("../../../hooks/php/Selection.php")),
    ("Subscriber.php", include_str!("../../../hooks/php/Subscriber.php")),
    ("Tracer.php", include_str!("../../../hooks/php/Tracer.php")),
    ("suspectra.ini", include_str!("../../../hooks/php/suspectra.ini")),
];

/// PHPUnit under any of its names, or a Composer script that is named for tests.
pub fn starts(words: &[String]) -> Option<usize> {
    let name = program_name(words.first()?);
    let version =
        name.strip_prefix("phpunit-").filter(|rest| rest.starts_with(|it: char| it.is_ascii_digit()));
    let is_script = || words[1..].iter().any(|word| word.contains("test") || word.contains("unit"));
    let is_phpunit = name == "phpunit" || version.is_some();
    is_phpunit.then_some(1).or_else(|| program(words, &["composer"]).filter(|_| is_script()))
}

pub fn collect(context: &Context, invocation: &Invocation) -> Result<()> {
    let hooks = hooks::install(context, HOOKS)?;
    // Unlike `-d`, this reaches the PHP that Composer starts. An empty entry stands for PHP's own folder.
    let inherited = env::var_os("PHP_INI_SCAN_DIR").unwrap_or_default();
    let settings = env::join_paths(env::split_paths(&inherited).chain([hooks.clone()]));
    let settings = settings.map_err(io::Error::other)?;
    let root = regex_lite::escape(&context.root.to_string_lossy());
    one_run::supervise(context, context.jobs.unwrap_or(1), || {
        let mut command = context.command(invocation.runner);
        command
            .args(invocation.arguments)
            .env("PHP_INI_SCAN_DIR", &settings)
            .env("SUSPECTRA_PREPEND", hooks.join("prepend.php"))
            .env("SUSPECTRA_ROOT", &context.root)
            .env("SUSPECTRA_UNMEASURED", format!("#^{root}.*/vendor/#"))
            .env("XDEBUG_MODE", "coverage")
            .env("COMPOSER_ALLOW_XDEBUG", "1")
            .env("COMPOSER_PROCESS_TIMEOUT", "0");
        command
    })
}
