fn main() {
    perevorot::lab::opinion::report();
}
