//! The `astar-chase` program.

fn main() -> std::process::ExitCode {
    astar_chase::cli::main()
}
