#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| perevorot::lab::fuzz::transcript(bytes));
