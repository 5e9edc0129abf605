//! The bounds that no document can raise.

pub const DOCUMENT_BYTES: usize = 64 << 20;
/// Numbers, texts, lists and groups in one file. It bounds memory, where a file of 64 MiB has few letters to each.
pub const VALUES: usize = 4_000_000;
pub const ENTRIES: usize = 50_000;
/// Nodes inside nodes.
pub const PROGRAM_DEPTH: usize = 32;
/// Room for the deepest program, in which a level takes up to four keys.
pub const JSON_DEPTH: usize = 4 * PROGRAM_DEPTH + 16;
/// Values read while reading a value, as when a modifier depends on a modified stat.
pub const READING_DEPTH: u32 = 16;

pub const PARTY: usize = 4;
/// The width and the height of a room, in cells.
pub const ROOM_SIDE: usize = 1024;
/// The cells of all of a game's rooms together.
pub const CELLS: usize = 16 * ROOM_SIDE * ROOM_SIDE;
/// The width and the height of an image, in pixels.
pub const IMAGE_SIDE: u32 = 8192;
