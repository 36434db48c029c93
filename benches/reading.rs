fn main() {
    perevorot::lab::reading::report();
}
