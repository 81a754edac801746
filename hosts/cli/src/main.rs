//! The `beltwork` command.

fn main() -> std::process::ExitCode {
    beltwork_cli::main()
}
