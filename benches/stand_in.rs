fn main() {
    perevorot::lab::stand_in::report();
}
