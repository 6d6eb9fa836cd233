fn main() -> std::process::ExitCode {
    puzzle_arcade::run()
}
