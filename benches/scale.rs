fn main() {
    perevorot::lab::scale::report();
}
