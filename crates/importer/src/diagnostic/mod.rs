//! What is wrong with the input, as values.

mod code;
mod report;
mod spelling;

use std::fmt;
use std::ops::Range;
use std::path::PathBuf;

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use serde::Serialize;

pub use code::Code;
pub(crate) use report::{Finding, Source, Span};
pub(crate) use spelling::{Hints, MAX_CANDIDATES, closest, did_you_mean};

/// How much a diagnostic matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    /// A hint. Nothing is wrong with the file.
    Note,
    /// The file imports, but probably not as its author meant.
    Warning,
    /// A part of the file, or all of it, is lost.
    Error,
}

impl fmt::Display for Severity {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(match self {
            Self::Note => "note",
            Self::Warning => "warning",
            Self::Error => "error",
        })
    }
}

/// One thing that is wrong. It displays as one line, and serialises as `uitk check --format json` prints it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Diagnostic {
    /// The file: from the working directory if it is under it, else absolute.
    #[serde(serialize_with = "as_text")]
    pub file: PathBuf,
    /// The line, from 1. It is 1 when the file as a whole is meant.
    pub line: u32,
    /// The column in characters, from 1.
    pub column: u32,
    /// How much it matters.
    pub severity: Severity,
    /// Its kind.
    pub code: Code,
    /// What is wrong, and what becomes of it.
    pub message: String,
    /// How to put it right.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub help: Option<String>,
    #[serde(skip)]
    excerpt: Option<Excerpt>,
}

/// Serde refuses a path that is not Unicode.
fn as_text<S: serde::Serializer>(path: &std::path::Path, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(&path.display())
}

/// The source line, or the part of a very long one that matters.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Excerpt {
    text: String,
    marked: Range<usize>,
    starts_line: bool,
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { file, line, column, severity, code, message, .. } = self;
        write!(f, "{}:{line}:{column}: {severity}[{code}]: {message}", file.display())
    }
}

impl std::error::Error for Diagnostic {}

impl Diagnostic {
    fn group(&self) -> Group<'_> {
        let level = match self.severity {
            Severity::Note => Level::NOTE,
            Severity::Warning => Level::WARNING,
            Severity::Error => Level::ERROR,
        };
        let mut group = Group::with_title(level.primary_title(&self.message).id(self.code.name()));
        let (path, line) = (report::printable(&self.file.to_string_lossy()), self.line as usize);
        group = match &self.excerpt {
            None => group.element(Origin::path(path)),
            Some(excerpt) => {
                let mark = AnnotationKind::Primary.span(excerpt.marked.clone());
                let snippet = Snippet::source(&excerpt.text).line_start(line).annotation(mark);
                if excerpt.starts_line {
                    group.element(snippet.path(path))
                } else {
                    let origin = Origin::path(path).line(line).char_column(self.column as usize);
                    group.element(origin).element(snippet)
                }
            }
        };
        group.elements(self.help.iter().map(|help| Level::HELP.message(help)))
    }
}

/// Lays out diagnostics with their source lines, each followed by an empty line.
pub fn render_diagnostics(diagnostics: &[Diagnostic], colored: bool) -> String {
    let renderer = if colored { Renderer::styled() } else { Renderer::plain() };
    diagnostics.iter().map(|diagnostic| renderer.render(&[diagnostic.group()]) + "\n\n").collect()
}

/// Adds to the advice for Unity that the extended dialect has `addition`.
pub(crate) fn or_extended(in_unity: Option<String>, addition: &str) -> String {
    let in_unity = in_unity.map(|advice| advice + "; ").unwrap_or_default();
    format!(
        "{in_unity}if only uitk reads this file, `--dialect extended` or `dialect = \"extended\"` in uitk.toml allows `{addition}`"
    )
}
