//! What the command prints. Messages go to standard error, and results to standard output.

use std::fmt::Display;
use std::io::{ErrorKind, IsTerminal, Write};
use std::time::{Duration, Instant};

use clap::builder::styling::{AnsiColor, Style};
use uitk_importer::{Diagnostic, Import, Importer, Progress};

/// An import shorter than this shows no progress; a longer one shows it this often.
const PROGRESS_INTERVAL: Duration = Duration::from_millis(500);

pub fn error(message: impl Display) {
    labelled("error", AnsiColor::BrightRed, message);
}

/// An error with its causes.
pub fn failure(cause: &anyhow::Error) {
    error(format_args!("{cause:#}"));
}

pub fn warning(message: impl Display) {
    labelled("warning", AnsiColor::Yellow, message);
}

pub fn note(message: impl Display) {
    labelled("note", AnsiColor::BrightGreen, message);
}

/// Says what has been done. Unlike the standard macro, anstream's does not panic once the reader has gone.
pub fn status(message: impl Display) {
    anstream::eprintln!("{}", printable(message));
}

fn labelled(label: &str, color: AnsiColor, message: impl Display) {
    let style = Style::new().bold().fg_color(Some(color.into()));
    anstream::eprintln!("{style}{label}{style:#}: {}", printable(message));
}

/// Names come from files, which must not be able to steer the terminal.
pub fn printable(text: impl Display) -> String {
    text.to_string()
        .chars()
        .map(|character| if character.is_control() { '\u{fffd}' } else { character })
        .collect()
}

pub fn diagnostics(diagnostics: &[Diagnostic]) {
    anstream::eprint!("{}", uitk_importer::render_diagnostics(diagnostics, true));
}

/// Prints a command's result. A reader that has seen enough, such as `head`, is no error.
pub fn result(text: impl Display) -> anyhow::Result<()> {
    let mut output = std::io::BufWriter::new(std::io::stdout().lock());
    match writeln!(output, "{text}").and_then(|()| output.flush()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(()),
    }
}

/// Such as `1 error` and `2 errors`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Runs an import, saying how far it has come if it takes long.
pub fn import_with_progress(mut importer: Importer) -> Import {
    with_progress(|progress| importer.run_with_progress(progress))
}

pub fn with_progress(import: impl FnOnce(&mut dyn FnMut(Progress)) -> Import) -> Import {
    // A terminal shows each report in place of the last, which is never longer.
    let end = if std::io::stderr().is_terminal() { '\r' } else { '\n' };
    let (mut last_shown, mut width) = (Instant::now(), 0);
    let import = import(&mut |progress| {
        if last_shown.elapsed() >= PROGRESS_INTERVAL {
            let report = format!("importing: {} of {} files", progress.done, progress.total);
            (last_shown, width) = (Instant::now(), report.len());
            anstream::eprint!("{report}{end}");
        }
    });
    if end == '\r' && width > 0 {
        anstream::eprint!("{:width$}\r", "");
    }
    import
}
