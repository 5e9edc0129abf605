//! The protocol's version and its limit on the size of a request.

/// The protocol's version, which goes up when something is added. What a version has, every later one keeps.
pub const PROTOCOL: u32 = 1;

/// Room for the largest document as a JSON string.
pub const MOST_REQUEST_BYTES: usize = 128 << 20;
