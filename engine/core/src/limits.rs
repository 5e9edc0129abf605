//! The bounds that no document can raise. They keep the memory and the stack that any file can take up finite.
//!
//! The bounds that a game sets for itself, on runaway rules, are in `content::Limits`.

/// The size of one file.
pub const DOCUMENT_BYTES: usize = 64 << 20;
/// The numbers, texts, lists and groups in one file. This bounds the memory that a file of very short values takes.
pub const VALUES: usize = 4_000_000;
/// The entries of all sections together.
pub const ENTRIES: usize = 50_000;
/// How deep nodes may nest inside nodes.
pub const PROGRAM_DEPTH: usize = 32;
/// How deep JSON may nest: enough for the deepest program, in which a level takes up to four keys.
pub const JSON_DEPTH: usize = 4 * PROGRAM_DEPTH + 16;
/// Values read while reading a value, as when a modifier depends on a modified stat.
pub const READING_DEPTH: u8 = 16;

/// The heroes of one run.
pub const PARTY: usize = 4;
/// The width and the height of a room, in cells.
pub const ROOM_SIDE: usize = 1024;
/// The cells of all of a game's rooms together.
pub const CELLS: usize = 16 * ROOM_SIDE * ROOM_SIDE;
/// The width and the height of an image, in pixels.
pub const IMAGE_SIDE: u32 = 8192;
