//! One JSON protocol over the engine's interface, and a C ABI that serves it natively and in WebAssembly.
//!
//! The protocol and the C ABI are supported, and `docs/frontends.md` describes them. This crate's Rust API is
//! internal to Roguewright, and may change in any release.

pub mod abi;
mod answer;
mod arena_changes;
mod csharp;
mod host;
mod protocol;
mod request;
mod schema;
mod typescript;

pub use csharp::csharp;
pub use host::Host;
pub use protocol::{MOST_REQUEST_BYTES, PROTOCOL};
pub use schema::{request_schema, response_schema};
pub use typescript::typescript;
