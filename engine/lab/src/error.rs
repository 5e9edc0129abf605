//! Why the lab's work can fail.

use roguewright_engine::SetupError;

#[derive(Debug, thiserror::Error)]
pub enum LabError {
    #[error(transparent)]
    Setup(#[from] SetupError),
    #[error("Cannot start the threads: {0}.")]
    Threads(#[from] rayon::ThreadPoolBuildError),
    #[error("It was stopped.")]
    Stopped,
    /// The request cannot be carried out. The reason is in a designer's words.
    #[error("{0}")]
    Refused(String),
}
