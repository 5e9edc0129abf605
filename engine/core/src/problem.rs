//! What is wrong with a document, in a designer's words.
//!
//! A [`Problem`] has a stable code, the path of the value at fault, and sometimes a patch that mends it. This module
//! only describes problems; `analysis` and `check` find them.

use std::fmt;

use crate::document::{Patch, Path};

/// How much a [`Problem`] matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Severity {
    /// The game cannot be played or exported.
    Error,
    /// The game plays, but probably not as meant.
    Warning,
}

impl fmt::Display for Severity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if *self == Self::Error { "error" } else { "warning" })
    }
}

/// One fault at one place in a document.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Problem {
    pub severity: Severity,
    /// A stable name for this kind of fault, such as `missing_reference`.
    pub code: &'static str,
    pub message: String,
    #[doc(hidden)]
    pub path: Path,
    #[doc(hidden)]
    pub fix: Option<Fix>,
}

/// A change that would mend a problem.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fix {
    /// Such as "Did you mean Scorched?".
    pub label: String,
    pub patch: Patch,
}

impl Problem {
    pub(crate) fn error(code: &'static str, path: &Path, message: impl Into<String>) -> Self {
        Self { severity: Severity::Error, code, message: message.into(), path: path.clone(), fix: None }
    }

    #[doc(hidden)]
    pub fn warning(code: &'static str, path: &Path, message: impl Into<String>) -> Self {
        Self { severity: Severity::Warning, ..Self::error(code, path, message) }
    }

    pub(crate) fn fixed_by(self, fix: Option<Fix>) -> Self {
        Self { fix, ..self }
    }

    /// A JSON Pointer to the faulty value, or to where a missing one belongs.
    pub fn pointer(&self) -> String {
        self.path.to_string()
    }

    /// The likely remedy, such as "Did you mean Scorched?".
    pub fn suggestion(&self) -> Option<&str> {
        self.fix.as_ref().map(|fix| fix.label.as_str())
    }

    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.path, self.message)?;
        self.suggestion().map_or(Ok(()), |suggestion| write!(f, " {suggestion}"))
    }
}

/// The errors that keep a document from being played or exported.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", errors.iter().map(Problem::to_string).collect::<Vec<_>>().join("\n"))]
#[non_exhaustive]
pub struct Invalid {
    pub errors: Vec<Problem>,
}

impl From<Problem> for Invalid {
    fn from(error: Problem) -> Self {
        Self { errors: vec![error] }
    }
}
