//! The `uitk` command.

mod arguments;
mod commands;
mod console;
mod library;
mod stage;
mod steps;
mod watch;

use std::process::ExitCode;

use clap::Parser;

use arguments::{Arguments, Command};

/// A mistake in the call that only shows once its files are read.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
struct WrongCall(String);

/// How a command that ran to its end went.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Outcome {
    Clean,
    /// The input has errors, which have been printed.
    Errors,
}

impl Outcome {
    fn errors_if(has_errors: bool) -> Self {
        if has_errors { Self::Errors } else { Self::Clean }
    }
}

fn main() -> ExitCode {
    let outcome = match Arguments::parse().command {
        Command::Import(arguments) => commands::import::run(&arguments),
        Command::Check(arguments) => commands::check::run(&arguments),
        Command::Render(arguments) => commands::render::run(arguments),
        Command::Inspect(arguments) => commands::inspect::run(&arguments),
        Command::Preview(arguments) => commands::preview::run(&arguments),
        Command::Completions { shell } => commands::completions::run(shell),
    };
    match outcome {
        Ok(Outcome::Clean) => ExitCode::SUCCESS,
        Ok(Outcome::Errors) => ExitCode::FAILURE,
        Err(error) => {
            console::failure(&error);
            ExitCode::from(if error.is::<WrongCall>() { 2 } else { 1 })
        }
    }
}
