mod club;
mod delivery;
mod pages;
mod secrets;
