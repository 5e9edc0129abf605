//! The `--overwrite` flag of the commands that write a file of the user's naming.

use std::path::Path;

use roguewright_files::{FileError, Output, OutputKind};

#[derive(Clone, Copy, clap::Args)]
pub struct Overwrite {
    /// Replace a file that is not an earlier output of the same kind; a game is never replaced
    #[arg(long)]
    overwrite: bool,
}

impl Overwrite {
    pub fn output<'a>(self, file: &Path, kind: OutputKind<'a>) -> Result<Output<'a>, FileError> {
        Output::new(file, kind, self.overwrite)
    }

    pub fn optional<'a>(self, file: Option<&Path>, kind: OutputKind<'a>) -> Result<Option<Output<'a>>, FileError> {
        file.map(|file| self.output(file, kind)).transpose()
    }
}

/// The error, with the way on that the command line has.
pub fn explain(error: &FileError) -> String {
    match error {
        FileError::NotOurs { .. } => format!("{error} Choose another name, or replace it with --overwrite."),
        FileError::Changed { .. } => format!("{error} Run the command again."),
        FileError::NotText { path, .. } => format!(
            "{error} If all of it is in another encoding, such as Windows-1252, this converts it: \
             roguewright tidy {path:?} --encoding windows-1252"
        ),
        _ => error.to_string(),
    }
}
