//! Talking to a forum over HTTP, the same way for every engine.

mod form;
mod network;
mod page;
mod session;
#[cfg(test)]
mod tests;
mod transport;

pub use form::Form;
pub use network::network;
pub use page::{Page, brief, query_number, shown};
pub use session::Session;
pub use transport::{Method, PAGE_LIMIT, Request, Response, Transport, is_loopback, pairs};
