fn main() {
    perevorot::lab::pace::report();
}
