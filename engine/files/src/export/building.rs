//! Building a missing player with Cargo, which can be done only where the studio runs from its source folder.

use std::collections::VecDeque;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, io};

use super::PlayerKind;

/// So many of Cargo's last lines are shown if it fails.
const LINES_KEPT: usize = 6;

/// Roguewright's source folder.
#[derive(Clone, Debug)]
pub struct Checkout {
    pub root: PathBuf,
    pub cargo: PathBuf,
}

impl Checkout {
    /// The one that the running program has been built in, or that `cargo run` has started it from.
    pub fn of_program() -> Option<Self> {
        let starts = env::current_exe().ok().into_iter().chain(env::var_os("CARGO_MANIFEST_DIR").map(PathBuf::from));
        let is_root = |folder: &&Path| folder.join("tools/builder/Cargo.toml").is_file();
        let root = starts.into_iter().find_map(|start| start.ancestors().find(is_root).map(Path::to_owned))?;
        Some(Self { root, cargo: env::var_os("CARGO").unwrap_or("cargo".into()).into() })
    }

    /// `goes_on` is told how many parts of how many are built. If it returns false, the build ends with `Ok(false)`.
    pub fn build(&self, kind: PlayerKind, goes_on: impl Fn(usize, usize) -> bool) -> Result<bool, String> {
        let command = kind.command().ok_or_else(|| kind.advice())?;
        let cannot_start = |cause: io::Error| format!("Rust's build tool, cargo, cannot be started: {cause}.");
        let mut cargo = Command::new(&self.cargo);
        cargo.arg(command).current_dir(&self.root).stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::piped());
        cargo.envs([
            ("CARGO_TERM_PROGRESS_WHEN", "always"),
            ("CARGO_TERM_PROGRESS_WIDTH", "80"),
            ("CARGO_TERM_COLOR", "never"),
        ]);
        let mut child = cargo.spawn().map_err(cannot_start)?;
        let mut last_lines = VecDeque::new();
        // Cargo draws its bar again and again on one line.
        let pieces = child.stderr.take().into_iter().flat_map(|output| BufReader::new(output).split(b'\r'));
        for piece in pieces.map_while(Result::ok) {
            for line in String::from_utf8_lossy(&piece).lines().map(str::trim).filter(|line| !line.is_empty()) {
                match parts_built(line) {
                    Some((done, total)) if !goes_on(done, total) => {
                        child.kill().and_then(|()| child.wait()).ok();
                        return Ok(false);
                    }
                    None if !line.starts_with("Compiling") => last_lines.push_back(line.to_owned()),
                    _ => {}
                }
                last_lines.drain(..last_lines.len().saturating_sub(LINES_KEPT));
            }
        }
        if child.wait().map_err(cannot_start)?.success() {
            return Ok(true);
        }
        let lines = Vec::from(last_lines).join("\n");
        Err(format!(
            "Your game is not at fault. The release archive has this player ready-made.\n\nThe build says:\n{lines}"
        ))
    }
}

/// Reads a line such as `Building [==>   ] 12/300: egui`.
fn parts_built(line: &str) -> Option<(usize, usize)> {
    let (done, rest) = line.strip_prefix("Building [")?.split_once("] ")?.1.split_once('/')?;
    Some((done.trim().parse().ok()?, rest.split([':', ' ']).next()?.parse().ok()?))
}
