//! What every command shares in how it prints a result and how it fails.

use std::io::Write;

use anyhow::Result;

/// The game is at fault, and that has been explained already.
#[derive(Debug)]
pub struct Reported;

impl std::fmt::Display for Reported {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("the game has errors")
    }
}

impl std::error::Error for Reported {}

/// Writes a result. A reader that stops early, as `head` does, is no error.
pub fn print(text: &str) -> Result<()> {
    match std::io::stdout().write_all(text.as_bytes()) {
        Err(error) if error.kind() != std::io::ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(()),
    }
}
