fn main() {
    perevorot::lab::gist::report();
}
