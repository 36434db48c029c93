fn main() {
    perevorot::lab::faults::report();
}
