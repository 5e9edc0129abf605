//! Telling the user why a desktop program has failed.
//!
//! A program that opens a window on Windows has no console, so what it prints is seen by no one. There, whatever ends
//! the program early is also shown in a message box, which needs no graphics driver.

use std::io::{self, IsTerminal, Write};
use std::panic::{self, UnwindSafe};
use std::process::ExitCode;
use std::sync::{Mutex, PoisonError};
use std::thread;

/// What a program that ends early has to say.
#[derive(Debug, PartialEq, Eq)]
struct ExitMessage {
    text: String,
    /// The exit code, which is 0 for `--help` and `--version`.
    code: u8,
}

const FAILED: u8 = 1;
/// The code with which a Rust program ends when it panics.
const PANICKED: u8 = 101;

/// Runs all of a program, from reading its arguments on. A `clap::Error` is reported in clap's own words.
pub fn explained(name: &str, program: impl FnOnce() -> anyhow::Result<()> + UnwindSafe) -> ExitCode {
    let Some(ExitMessage { text, code }) = run(program) else { return ExitCode::SUCCESS };
    // Unlike `println!`, these do not panic if no one listens.
    if code == 0 {
        writeln!(io::stdout(), "{text}").ok();
    } else {
        writeln!(io::stderr(), "{text}").ok();
    }
    // A launcher may send errors to a log. Help that is sent somewhere has been asked for by a script.
    let is_seen = io::stderr().is_terminal() || code == 0 && platform::has_output();
    if !is_seen {
        platform::show(name, &text, code != 0);
    }
    ExitCode::from(code)
}

fn run(program: impl FnOnce() -> anyhow::Result<()> + UnwindSafe) -> Option<ExitMessage> {
    // Only the hook is told where a panic has happened.
    static PANIC: Mutex<String> = Mutex::new(String::new());
    let last_panic = || PANIC.lock().unwrap_or_else(PoisonError::into_inner);
    let own_thread = thread::current().id();
    let usual_hook = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        if thread::current().id() == own_thread {
            *last_panic() = panic.to_string();
        }
        usual_hook(panic);
    }));
    let Ok(result) = panic::catch_unwind(program) else {
        let text = format!("error: the program has stopped at a fault of its own. It {}", last_panic());
        return Some(ExitMessage { text, code: PANICKED });
    };
    Some(match result.err()?.downcast::<clap::Error>() {
        Ok(usage) => ExitMessage { text: usage.to_string().trim_end().into(), code: usage.exit_code() as u8 },
        Err(error) => ExitMessage { text: format!("error: {error}"), code: FAILED },
    })
}

/// The error for a window that cannot be opened.
pub fn no_window(cause: eframe::Error) -> anyhow::Error {
    anyhow::anyhow!("cannot open a window: {cause}\nIt needs a display, and a working graphics driver.")
}

#[cfg(windows)]
mod platform {
    use std::os::windows::io::AsRawHandle;

    use rfd::{MessageDialog, MessageLevel};

    pub fn has_output() -> bool {
        !std::io::stdout().as_raw_handle().is_null()
    }

    pub fn show(title: &str, text: &str, is_error: bool) {
        let level = if is_error { MessageLevel::Error } else { MessageLevel::Info };
        let dialog = MessageDialog::new().set_title(title).set_description(text).set_level(level);
        // The main thread may still have messages waiting for a window that is gone, which a box there would handle.
        std::thread::spawn(|| dialog.show()).join().ok();
    }
}

/// Elsewhere, a program always has somewhere to print.
#[cfg(not(windows))]
mod platform {
    pub fn has_output() -> bool {
        true
    }

    pub fn show(_title: &str, _text: &str, _is_error: bool) {}
}

#[cfg(test)]
mod tests {
    use super::*;

    fn started_with(argument: &str) -> ExitMessage {
        let parse = || clap::Command::new("game").version("1.2").try_get_matches_from(["game", argument]);
        run(|| Ok(parse().map(drop)?)).unwrap()
    }

    #[test]
    fn every_way_of_ending_early_has_its_words_and_its_code() {
        assert_eq!(run(|| Ok(())), None);
        assert_eq!(started_with("--version"), ExitMessage { text: "game 1.2".into(), code: 0 });
        let ExitMessage { text, code } = started_with("--fast");
        assert!(code == 2 && text.starts_with("error: unexpected argument '--fast'"), "{text}");
        assert_eq!(run(|| anyhow::bail!("no game")), Some(ExitMessage { text: "error: no game".into(), code: 1 }));
        let ExitMessage { text, code } = run(|| panic!("no adapter")).unwrap();
        assert!(code == 101 && text.contains("failure.rs") && text.ends_with("no adapter"), "{text}");
    }
}
