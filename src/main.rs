fn main() -> std::process::ExitCode {
    perevorot::main()
}
