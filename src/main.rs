#![forbid(unsafe_code)]

fn main() -> std::process::ExitCode {
    puzzle_arcade::run()
}
