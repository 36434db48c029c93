fn main() {
    perevorot::lab::scale::report(env!("CARGO_BIN_EXE_perevorot").as_ref());
}
