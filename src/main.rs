fn main() {
    std::process::exit(coroscope::cli::main());
}
