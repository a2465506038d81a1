//! The `bocardo` program.

fn main() -> std::process::ExitCode {
    bocardo::run_command_line()
}
