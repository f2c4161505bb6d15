//! The `suspectra` command.

fn main() -> std::process::ExitCode {
    suspectra::cli::main()
}
