//! One JSON protocol over the engine's interface, and a C ABI that serves it natively and in WebAssembly.
//!
//! The protocol and the C ABI are supported, and `docs/frontends.md` describes them. This crate's Rust API is
//! internal to Roguewright, and may change in any release.

pub mod abi;
mod answer;
mod host;
mod request;
mod schema;
mod typescript;

pub use host::Host;
pub use schema::{request_schema, response_schema};
pub use typescript::typescript;

/// It goes up when something is added. What a version has, every later one keeps.
pub const PROTOCOL: u32 = 1;

/// Room for the largest document as a JSON string.
pub const MOST_REQUEST_BYTES: usize = 128 << 20;
