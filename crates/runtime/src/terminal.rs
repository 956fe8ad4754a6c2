//! Standard error, for a program that has set up no logging and would otherwise never learn of its mistakes.

use std::fmt::Display;
use std::io::Write;

use tracing::subscriber::NoSubscriber;

/// Prints a line, unless a `tracing` subscriber is there to hear of the same.
pub(crate) fn print_if_unheard(line: impl Display) {
    if tracing::dispatcher::get_default(|dispatch| dispatch.is::<NoSubscriber>()) {
        // A closed terminal is no reason to end a game.
        _ = writeln!(std::io::stderr(), "{line}");
    }
}
