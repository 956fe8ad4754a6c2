//! The importer, tried through its public API.

mod corpus;
mod diagnostics;
mod growth;
mod hints;
mod limits;
mod lints;
mod media;
mod projects;
mod references;
mod reimport;
mod selectors;
mod support;
mod uss;
mod uxml;
mod variants;
#[cfg(feature = "watch")]
mod watching;
