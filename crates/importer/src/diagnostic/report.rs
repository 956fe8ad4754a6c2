//! From what a reader finds at a byte offset to a diagnostic with a line and a column.

use std::ops::Range;
use std::path::PathBuf;
use std::sync::OnceLock;

use rustc_hash::FxHashMap;

use super::{Code, Diagnostic, Excerpt, Severity};
use crate::limits::MAX_DIAGNOSTICS_OF_A_KIND;

/// Byte offsets into a [`Source`].
pub(crate) type Span = Range<usize>;

/// How many bytes of a line are kept on each side of the marked text, and of a message at each end.
const CONTEXT: usize = 400;

/// A diagnostic that does not know its file yet.
#[derive(Clone, Debug)]
pub(crate) struct Finding {
    pub code: Code,
    pub severity: Severity,
    pub span: Option<Span>,
    pub message: String,
    pub help: Option<String>,
}

impl Finding {
    pub fn new(code: Code, message: impl Into<String>) -> Self {
        Self { code, severity: code.usual_severity(), span: None, message: message.into(), help: None }
    }

    pub fn at(self, span: Span) -> Self {
        Self { span: Some(span), ..self }
    }

    pub fn help(self, help: impl Into<Option<String>>) -> Self {
        Self { help: help.into(), ..self }
    }

    pub fn advice(self, help: &str) -> Self {
        self.help(help.to_owned())
    }

    pub fn severity(self, severity: Severity) -> Self {
        Self { severity, ..self }
    }

    /// Adds what becomes of the input.
    pub fn so(self, consequence: &str) -> Self {
        Self { message: format!("{}; {consequence}", self.message), ..self }
    }
}

/// The text of a file, and the path to show for it.
#[derive(Debug)]
pub(crate) struct Source {
    path: PathBuf,
    pub text: String,
    line_starts: OnceLock<Vec<usize>>,
}

impl Source {
    pub fn new(path: impl Into<PathBuf>, text: impl Into<String>) -> Self {
        Self { path: path.into(), text: text.into(), line_starts: OnceLock::new() }
    }

    fn line_starts(&self) -> &[usize] {
        self.line_starts.get_or_init(|| {
            let bytes = self.text.as_bytes();
            let ends_line = |at: &usize| {
                bytes[*at] == b'\n' || (bytes[*at] == b'\r' && bytes.get(at + 1) != Some(&b'\n'))
            };
            std::iter::once(0).chain((0..bytes.len()).filter(ends_line).map(|at| at + 1)).collect()
        })
    }

    /// The line of a byte offset, from 1.
    pub fn line(&self, offset: usize) -> u32 {
        self.line_starts().partition_point(|start| *start <= offset) as u32
    }

    /// Places each finding, up to a limit for each code.
    pub fn diagnose(&self, findings: impl IntoIterator<Item = Finding>) -> Vec<Diagnostic> {
        let mut counts = FxHashMap::<_, usize>::default();
        let limited = findings.into_iter().filter_map(|finding| {
            let count = counts.entry((finding.code, finding.severity)).or_default();
            *count += 1;
            match (*count).cmp(&MAX_DIAGNOSTICS_OF_A_KIND) {
                std::cmp::Ordering::Less => Some(finding),
                std::cmp::Ordering::Equal => Some(finding.so("any more of this kind here are not listed")),
                std::cmp::Ordering::Greater => None,
            }
        });
        limited.map(|finding| self.place(finding)).collect()
    }

    pub fn place(&self, finding: Finding) -> Diagnostic {
        let Finding { code, severity, span, message, help } = finding;
        let (message, help) = (printable(&message), help.as_deref().map(printable));
        let file = self.path.clone();
        let mut diagnostic =
            Diagnostic { file, line: 1, column: 1, severity, code, message, help, excerpt: None };
        if let Some(span) = span {
            let text = &self.text;
            let start = text.floor_char_boundary(span.start);
            diagnostic.line = self.line(start);
            let line_start = self.line_starts()[diagnostic.line as usize - 1];
            diagnostic.column = text[line_start..start].chars().count() as u32 + 1;

            let from = text.floor_char_boundary(start.saturating_sub(CONTEXT)).max(line_start);
            let rest = &text[start..text.floor_char_boundary(start + 2 * CONTEXT)];
            let to = start + rest.find(['\r', '\n']).unwrap_or(rest.len());
            let end = text.floor_char_boundary(span.end.clamp(start, to));
            diagnostic.excerpt = Some(Excerpt {
                text: text[from..to].to_owned(),
                marked: start - from..end - from,
                starts_line: from == line_start,
            });
        }
        diagnostic
    }
}

/// Messages quote the input, which may be endless or hold a terminal's control codes.
pub(super) fn printable(text: &str) -> String {
    let clean = |part: &str| part.replace(char::is_control, " ");
    if text.len() <= 2 * CONTEXT {
        return clean(text);
    }
    let (head, tail) = (text.floor_char_boundary(CONTEXT), text.floor_char_boundary(text.len() - CONTEXT));
    format!("{}...{}", clean(&text[..head]), clean(&text[tail..]))
}
