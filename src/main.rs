fn main() -> std::process::ExitCode {
    postc::main()
}
