//! What the USS and UXML readers share: where findings go, and how references are resolved.

use std::sync::Arc;

use uitk_asset::{Dialect, Name, PropertyName, Token};

use crate::diagnostic::{Finding, Severity, Span};
use crate::limits::MAX_DIAGNOSTICS_OF_A_KIND;
use crate::names::Names;

/// How a file names another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Address<'a> {
    Url(&'a str),
    /// A path under a `Resources` folder, without an extension.
    Resource(&'a str),
}

/// What a reference is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Wanted {
    /// The sheet of a `<Style>`.
    Sheet,
    /// The sheet of an `@import`.
    Import,
    /// The document of a `<Template>`.
    Template,
    /// The document of an attribute such as `item-template`.
    Document,
    Image,
    Font,
    /// Whatever it is, as in a custom property. Kinds of file that uitk has no use for give nothing, silently.
    Anything,
}

pub(crate) trait Resolve {
    /// The name of the asset at `address`, and what is wrong with the reference. An image or font that is of no
    /// use has a name too, which starts with [`crate::MISSING_PREFIX`].
    fn resolve(&mut self, address: Address, wanted: Wanted) -> (Option<Name>, Option<Finding>);
}

/// Takes each address for the name of an asset, where there is no project to look in.
pub(crate) struct Verbatim;

impl Resolve for Verbatim {
    fn resolve(&mut self, address: Address, _: Wanted) -> (Option<Name>, Option<Finding>) {
        let (Address::Url(name) | Address::Resource(name)) = address;
        (Some(name.trim_start_matches('/').into()), None)
    }
}

/// What a file says that only the whole project can judge. It is kept even if an error empties the file.
#[derive(Default)]
pub(crate) struct Mentions {
    /// Custom properties, with their values.
    pub defined: Vec<(Name, Arc<[Token]>)>,
    /// Each `var()` that has no fallback.
    pub used: Vec<(Name, Span)>,
    pub substitutions: Vec<Substitution>,
    pub names: Names,
    /// Type selectors that look like slips, each with what to say unless a document has such a type.
    pub doubtful_types: Vec<(Name, Finding)>,
}

/// A declaration whose value holds a `var()`.
pub(crate) struct Substitution {
    pub property: PropertyName,
    pub tokens: Arc<[Token]>,
    pub dialect: Dialect,
    pub span: Span,
}

/// The state of reading one file.
pub(crate) struct Context<'a> {
    pub dialect: Dialect,
    pub findings: Vec<Finding>,
    pub mentions: Mentions,
    resolver: &'a mut dyn Resolve,
}

/// How much a [`Context`] held at some point.
pub(crate) struct Checkpoint {
    findings: usize,
    variables: usize,
    substitutions: usize,
    names: usize,
}

impl<'a> Context<'a> {
    pub fn new(dialect: Dialect, resolver: &'a mut dyn Resolve) -> Self {
        Self { dialect, findings: Vec::new(), mentions: Mentions::default(), resolver }
    }

    pub fn is_unity(&self) -> bool {
        self.dialect == Dialect::Unity
    }

    pub fn checkpoint(&self) -> Checkpoint {
        let Mentions { used, substitutions, names, .. } = &self.mentions;
        Checkpoint {
            findings: self.findings.len(),
            variables: used.len(),
            substitutions: substitutions.len(),
            names: names.used.len(),
        }
    }

    /// The places that reading declarations has noted since then.
    pub fn spans_since(&mut self, before: Checkpoint) -> impl Iterator<Item = &mut Span> {
        let Mentions { used, substitutions, names, .. } = &mut self.mentions;
        let findings =
            self.findings[before.findings..].iter_mut().filter_map(|finding| finding.span.as_mut());
        findings
            .chain(used[before.variables..].iter_mut().map(|(_, span)| span))
            .chain(
                substitutions[before.substitutions..].iter_mut().map(|substitution| &mut substitution.span),
            )
            .chain(names.used[before.names..].iter_mut().map(|(.., span)| span))
    }

    /// Looking for a fix is slow, and of no use once there are more findings than anyone will read.
    pub fn advise(&self, fix: impl FnOnce() -> Option<String>) -> Option<String> {
        (self.findings.len() < 5 * MAX_DIAGNOSTICS_OF_A_KIND).then(fix)?
    }

    pub fn report(&mut self, span: Span, finding: Finding) {
        // Few are listed in the end. Errors have more room, so that warnings cannot crowd them all out.
        let room = MAX_DIAGNOSTICS_OF_A_KIND * if finding.severity == Severity::Error { 200 } else { 100 };
        if self.findings.len() < room {
            self.findings.push(finding.at(span));
        }
    }

    pub fn resolve(&mut self, address: Address, wanted: Wanted, span: Span) -> Option<Name> {
        let (name, finding) = self.resolver.resolve(address, wanted);
        if let Some(finding) = finding {
            self.report(span, finding);
        }
        name
    }
}
