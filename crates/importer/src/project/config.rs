//! `uitk.toml`.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use glob::{MatchOptions, Pattern};
use serde::Deserialize;
use toml::Spanned;
use uitk_asset::Dialect;

use super::walk;
use crate::diagnostic::{Code, Diagnostic, Finding, Severity, Source, Span, did_you_mean};
use crate::files::{FileKind, Files, normalize};
use crate::options::Choice;
use crate::uxml::catalog::BuiltIn;

pub(crate) const FILE_NAME: &str = "uitk.toml";

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Written {
    dialect: Option<WrittenDialect>,
    exclude: Vec<Spanned<String>>,
    include: Vec<Spanned<String>>,
    packages: Vec<Spanned<String>>,
    panel: Option<Spanned<String>>,
    theme: Option<Spanned<String>>,
    stylesheets: Vec<Spanned<String>>,
    documents: BTreeMap<Spanned<String>, WrittenSetup>,
    elements: BTreeMap<String, WrittenStandIn>,
    severity: BTreeMap<Spanned<String>, WrittenSeverity>,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum WrittenDialect {
    Unity,
    Extended,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum WrittenSeverity {
    Off,
    Note,
    Warning,
    Error,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct WrittenSetup {
    panel: Option<Spanned<String>>,
    theme: Option<Spanned<String>>,
    stylesheets: Vec<Spanned<String>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct WrittenStandIn {
    base: Option<Spanned<String>>,
    template: Option<Spanned<String>>,
}

/// What to make of a custom element type.
pub(crate) struct StandIn {
    /// A built-in type, without its namespace.
    pub base: Option<String>,
    /// A URL from the project's root.
    pub template: Option<String>,
}

/// How documents are shown. Paths are absolute.
#[derive(Clone, Default)]
pub(crate) struct Setup {
    pub panel: Choice,
    pub theme: Choice,
    pub stylesheets: Vec<PathBuf>,
}

impl Setup {
    pub fn override_with(&mut self, other: &Self) {
        for (held, new) in [(&mut self.panel, &other.panel), (&mut self.theme, &other.theme)] {
            if *new != Choice::Automatic {
                *held = new.clone();
            }
        }
        self.stylesheets.extend(other.stylesheets.iter().cloned());
    }
}

#[derive(Default)]
pub(crate) struct Config {
    folder: PathBuf,
    pub dialect: Option<Dialect>,
    exclude: Vec<Pattern>,
    /// The images and fonts that `include` names.
    pub included: BTreeSet<PathBuf>,
    pub packages: Vec<PathBuf>,
    setup: Setup,
    /// Shorter patterns first, so that the more specific have the last word.
    documents: Vec<(Pattern, Setup)>,
    pub stand_ins: BTreeMap<String, StandIn>,
    /// `None` turns a code off.
    pub severities: BTreeMap<Code, Option<Severity>>,
}

impl Config {
    /// Reads the file in `folder`, which is `root` or above it.
    pub fn read(files: &Files, folder: &Path, root: &Path) -> (Self, Vec<Diagnostic>) {
        let path = folder.join(FILE_NAME);
        let source = match files.source(&path) {
            Ok((source, _)) => source,
            Err(finding) => {
                return (Self::default(), files.whole(&path).diagnose([finding.severity(Severity::Error)]));
            }
        };
        Self::parse(&source, ConfigReader { files, folder, root, findings: Vec::new() })
    }

    fn parse(source: &Source, mut reader: ConfigReader) -> (Self, Vec<Diagnostic>) {
        let written = toml::from_str(&source.text).unwrap_or_else(|error| {
            let span = error.span().unwrap_or_default();
            let line = source.text.lines().nth(source.line(span.start) as usize - 1);
            reader.report(span, error.message(), line.and_then(with_quotes));
            Written::default()
        });
        (reader.config(written), source.diagnose(reader.findings))
    }

    pub fn excludes(&self, path: &Path) -> bool {
        self.exclude.iter().any(|pattern| matches(&self.folder, pattern, path))
    }

    pub fn setup(&self, document: &Path) -> Setup {
        let mut setup = self.setup.clone();
        for (_, particular) in
            self.documents.iter().filter(|(pattern, _)| matches(&self.folder, pattern, document))
        {
            setup.override_with(particular);
        }
        setup
    }
}

/// A name with dots or slashes is several keys to TOML, or none.
fn with_quotes(line: &str) -> Option<String> {
    let (table, name) = line.trim().strip_prefix('[')?.split_once(']')?.0.split_once('.')?;
    let needs_them = name.contains(['.', '/', '*']) && !name.contains(['"', '\'']);
    needs_them.then(|| format!("put the name in quotes: `[{table}.\"{name}\"]`"))
}

/// Whether a pattern that starts from `folder` names the file, or a folder that holds it.
fn matches(folder: &Path, pattern: &Pattern, path: &Path) -> bool {
    let options = MatchOptions { require_literal_separator: true, ..MatchOptions::new() };
    let matches = |relative: &Path| relative.ancestors().any(|path| pattern.matches_path_with(path, options));
    path.strip_prefix(folder).is_ok_and(matches)
}

struct ConfigReader<'a> {
    files: &'a Files,
    folder: &'a Path,
    root: &'a Path,
    findings: Vec<Finding>,
}

impl ConfigReader<'_> {
    fn report(&mut self, span: Span, message: &str, help: Option<String>) {
        self.findings.push(Finding::new(Code::InvalidConfig, message).at(span).help(help));
    }

    fn config(&mut self, written: Written) -> Config {
        let Written { panel, theme, stylesheets, .. } = written;
        let mut documents: Vec<_> = written
            .documents
            .into_iter()
            .filter_map(|(key, setup)| {
                let (pattern, _) = self.search(&key, "document", &[FileKind::Document])?;
                Some((pattern, self.setup(setup)))
            })
            .collect();
        documents.sort_by_key(|(pattern, _)| pattern.as_str().replace('*', "").len());
        Config {
            folder: self.folder.to_owned(),
            dialect: written.dialect.map(|dialect| match dialect {
                WrittenDialect::Unity => Dialect::Unity,
                WrittenDialect::Extended => Dialect::Extended,
            }),
            exclude: written.exclude.iter().filter_map(|text| self.pattern(text)).collect(),
            included: written
                .include
                .iter()
                .filter_map(|text| self.search(text, "image or font", FileKind::ART))
                .flat_map(|(_, found)| found)
                .collect(),
            packages: written.packages.iter().filter_map(|text| self.path(text)).collect(),
            setup: self.setup(WrittenSetup { panel, theme, stylesheets }),
            documents,
            stand_ins: written
                .elements
                .into_iter()
                .map(|(name, written)| (name, self.stand_in(written)))
                .collect(),
            severities: written
                .severity
                .into_iter()
                .filter_map(|(code, level)| self.severity(&code, level))
                .collect(),
        }
    }

    fn pattern(&mut self, text: &Spanned<String>) -> Option<Pattern> {
        let pattern = text.get_ref().replace('\\', "/");
        Pattern::new(pattern.trim_start_matches("./").trim_matches('/'))
            .map_err(|error| self.report(text.span(), &format!("this is not a pattern: {}", error.msg), None))
            .ok()
    }

    /// A pattern and the files that it names, with a warning if there are none.
    fn search(
        &mut self,
        text: &Spanned<String>,
        what: &str,
        kinds: &[FileKind],
    ) -> Option<(Pattern, Vec<PathBuf>)> {
        let pattern = self.pattern(text)?;
        let fixed =
            pattern.as_str().split('/').take_while(|part| !part.contains(['*', '?', '[']) && *part != "..");
        let top = fixed.fold(self.folder.to_owned(), |folder, part| folder.join(part));
        let mut found = match self.files.real_path(&top) {
            Ok(top) if self.files.is_file(&top) => vec![top],
            Ok(top) if top.starts_with(self.folder) => {
                walk(self.files, &top).files.into_iter().map(|(path, _)| path).collect()
            }
            _ => Vec::new(),
        };
        found.retain(|path| {
            FileKind::of(path).is_some_and(|kind| kinds.contains(&kind))
                && matches(self.folder, &pattern, path)
        });
        if found.is_empty() {
            let finding =
                Finding::new(Code::InvalidConfig, format!("`{}` matches no {what}", text.get_ref()));
            let help = "patterns start from the folder of uitk.toml; `*` stays within a folder, and `**` crosses folders";
            self.findings.push(finding.at(text.span()).severity(Severity::Warning).advice(help));
        }
        Some((pattern, found))
    }

    fn path(&mut self, text: &Spanned<String>) -> Option<PathBuf> {
        let path = self.files.real_path(&normalize(&self.folder.join(text.get_ref().replace('\\', "/"))));
        let help = "paths start from the folder of uitk.toml";
        path.map_err(|_| {
            self.report(text.span(), &format!("there is no `{}`", text.get_ref()), Some(help.into()))
        })
        .ok()
    }

    fn setup(&mut self, written: WrittenSetup) -> Setup {
        let mut choice = |text: Option<Spanned<String>>| match text {
            Some(text) if Choice::from(text.get_ref().as_str()) == Choice::None => Choice::None,
            text => text.and_then(|text| self.path(&text)).map_or(Choice::Automatic, Choice::File),
        };
        let (panel, theme) = (choice(written.panel), choice(written.theme));
        Setup {
            panel,
            theme,
            stylesheets: written.stylesheets.iter().filter_map(|text| self.path(text)).collect(),
        }
    }

    fn stand_in(&mut self, written: WrittenStandIn) -> StandIn {
        let base = written.base.and_then(|base| {
            let name = base.get_ref().rsplit('.').next().unwrap_or_default();
            let built_in = BuiltIn::named(name).filter(|built_in| built_in.is_element);
            if built_in.is_none() {
                let help = did_you_mean(name, BuiltIn::all().iter().map(|built_in| built_in.name));
                self.report(base.span(), &format!("`{name}` is not a built-in element type"), help);
            }
            built_in.map(|built_in| built_in.name.to_owned())
        });
        let template = written.template.filter(|text| self.path(text).is_some()).map(|text| {
            let levels = self.root.strip_prefix(self.folder).map_or(0, |inner| inner.iter().count());
            format!("/{}{}", "../".repeat(levels), crate::link::encode_path(text.get_ref()))
        });
        StandIn { base, template }
    }

    fn severity(
        &mut self,
        name: &Spanned<String>,
        level: WrittenSeverity,
    ) -> Option<(Code, Option<Severity>)> {
        let Some(code) = Code::from_name(name.get_ref()) else {
            let help = did_you_mean(name.get_ref(), Code::ALL.iter().map(|code| code.name()));
            self.report(name.span(), &format!("no diagnostic has the code `{}`", name.get_ref()), help);
            return None;
        };
        let severity = match level {
            WrittenSeverity::Off => None,
            WrittenSeverity::Note => Some(Severity::Note),
            WrittenSeverity::Warning => Some(Severity::Warning),
            WrittenSeverity::Error => Some(Severity::Error),
        };
        Some((code, severity))
    }
}
