//! `include_dir!` does not notice a new or changed file by itself.

fn main() {
    for folder in ["locales", "migrations", "vocabulary", "tests/phrases", "tests/prose", "tests/requests"] {
        println!("cargo::rerun-if-changed={folder}");
    }
}
