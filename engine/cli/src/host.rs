//! `roguewright host`: the protocol on standard input and output, a line at a time.

use std::io::{self, BufRead, Read, Write};

use anyhow::Result;
use roguewright_ffi::{Host, MOST_REQUEST_BYTES};

/// Answers until its input ends, or no one reads its output any more.
pub fn serve(mut host: Host) -> Result<()> {
    let mut input = io::stdin().lock();
    let mut output = io::stdout().lock();
    let mut line = Vec::new();
    while input.by_ref().take(MOST_REQUEST_BYTES as u64 + 1).read_until(b'\n', &mut line)? > 0 {
        if line.len() > MOST_REQUEST_BYTES && !line.ends_with(b"\n") {
            input.skip_until(b'\n')?;
        }
        if !line.trim_ascii().is_empty() {
            match writeln!(output, "{}", host.call(&line)).and_then(|()| output.flush()) {
                Err(error) if error.kind() == io::ErrorKind::BrokenPipe => break,
                written => written?,
            }
        }
        line.clear();
    }
    Ok(())
}
