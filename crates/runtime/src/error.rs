//! What a call can refuse, and what a frame can report.

use uitk_asset::{BundleError, MAX_DEPTH};

use crate::MAX_LAYOUT_PASSES;

/// The result of a call on a panel, and of an event handler.
pub type Result<T = (), E = Error> = std::result::Result<T, E>;

/// Why a call did nothing.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The handle's element has been removed.
    #[error("the element has been removed")]
    Removed,
    /// No element has the name.
    #[error("no element is named `{0}`")]
    NoSuchElement(String),
    /// A document's named elements were looked for in an element that was not built from it.
    #[error("the document `{0}` was not built into this element")]
    NotBuiltHere(String),
    /// The bundle has no such asset.
    #[error("the bundle has no {kind} `{name}`{}", list_alternatives(.alternatives))]
    NoSuchAsset {
        /// Such as `document`.
        kind: &'static str,
        /// The name asked for.
        name: String,
        /// Some names of that kind that the bundle has, the likeliest first.
        alternatives: Vec<String>,
    },
    /// An element was to be put inside itself.
    #[error("an element cannot be put inside itself or one of its descendants")]
    Cycle,
    /// A control tried to remove an element that is still being built or added to.
    #[error("an element cannot be removed while it is being built")]
    BeingBuilt,
    /// A control builds a document that holds the same control.
    #[error("the document `{0}` builds itself, through one of its controls")]
    RecursiveDocument(String),
    /// Elements were to be nested too deeply.
    #[error("elements cannot be nested more than {MAX_DEPTH} deep")]
    TooDeep,
    /// Something else was to go past one of the limits that keep content from exhausting memory.
    #[error("there would be more {what} than the limit of {limit}")]
    OverLimit {
        /// What is counted, such as `columns`.
        what: &'static str,
        /// How many there can be.
        limit: usize,
    },
    /// The panel's root was to be moved or removed.
    #[error("the panel's root cannot be moved or removed")]
    PanelRoot,
    /// A child was to be put beyond the end of the list.
    #[error("cannot insert at position {index} among {length} children")]
    OutOfRange {
        /// The position asked for.
        index: usize,
        /// How many other children there are.
        length: usize,
    },
    /// The element has another control than the one asked for, or its control is the caller.
    #[error("{element} is not a {expected}, or that is in use")]
    WrongControl {
        /// The element, as a selector.
        element: String,
        /// The Rust type asked for.
        expected: &'static str,
    },
    /// The items given to a tree view do not make a tree.
    #[error("the tree's item {id} {reason}")]
    BadTreeItem {
        /// The first that is wrong.
        id: usize,
        /// What is wrong with it.
        reason: &'static str,
    },
    /// The element is not a field. Holds it as a selector.
    #[error("{0} has no value")]
    NoValue(String),
    /// An element's data has nothing at this path.
    #[error("the data has nothing at `{0}`")]
    NoSuchData(String),
    /// A binding names a converter that nobody registered.
    #[error("no converter is registered as `{0}`")]
    NoSuchConverter(String),
    /// A binding names a style property that USS lacks.
    #[error("there is no style property `{0}`")]
    NoSuchProperty(String),
    /// A value is not of the type that is needed.
    #[error("wrong type of value: {0}")]
    Value(#[from] serde_json::Error),
    /// A [`Harness`](crate::Harness) was aimed at an element that a user could not reach either.
    #[error("cannot reach {element}: {reason}")]
    Unreachable {
        /// The element, as a selector.
        element: String,
        /// What is in the way.
        reason: String,
    },
    /// No key has this name.
    #[error("there is no key `{0}`; write a character, or a name such as Enter, ArrowDown or Shift+Tab")]
    NoSuchKey(String),
    /// A control cannot work with what it was given. Holds the reason.
    #[error("{0}")]
    Control(String),
    /// A bundle could not be loaded.
    #[error(transparent)]
    Bundle(#[from] BundleError),
    /// The handle's bundle has been removed from the panel.
    #[error("the bundle has been removed from the panel")]
    BundleRemoved,
    /// A font file could not be read.
    #[error(transparent)]
    Font(#[from] uitk_text::InvalidFont),
}

impl Error {
    pub(crate) fn no_such_asset<'a>(
        kind: &'static str,
        name: &str,
        known: impl Iterator<Item = &'a String>,
    ) -> Self {
        let file_name = |path: &str| path.rsplit(['/', '\\']).next().unwrap_or(path).to_lowercase();
        let mut alternatives: Vec<_> = known.cloned().collect();
        alternatives.sort_by_cached_key(|known| file_name(known) != file_name(name));
        alternatives.truncate(10);
        Self::NoSuchAsset { kind, name: name.into(), alternatives }
    }
}

fn list_alternatives(names: &[String]) -> String {
    if names.is_empty() { String::new() } else { format!("; it has {}", names.join(", ")) }
}

/// Something that a panel worked around, so that its picture or behaviour may not be what was meant.
#[derive(Clone, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum Problem {
    /// Nobody registered this type, so its elements are plain containers.
    #[error("the element type `{0}` is not registered, so it is a plain container")]
    UnknownElement(String),
    /// The bundle lacks this sheet.
    #[error("the sheet `{0}` is not in the bundle")]
    MissingSheet(String),
    /// A new version of the bundle lacks this document, so its elements stay as they were.
    #[error("the document `{0}` is no longer in the bundle, so its last version stays")]
    MissingDocument(String),
    /// An image is missing or cannot be shown.
    #[error("{0}")]
    Image(String),
    /// A font is missing or cannot be read, so the built-in one stands in.
    #[error("{0}")]
    Font(String),
    /// No font has this character, so it shows as a box.
    #[error("{}", uitk_text::FontProblem::MissingGlyph(*.0))]
    MissingGlyph(char),
    /// Handlers went on changing layout. Holds the elements that still moved, each as a selector.
    #[error("layout did not settle in {MAX_LAYOUT_PASSES} passes; still changing: {}", .0.join(", "))]
    UnstableLayout(Vec<String>),
    /// The layout processor has no grids. Holds the element, as a selector.
    #[error("the layout processor has no `display: grid`, so {0} is laid out as a flex container")]
    NoGrid(String),
    /// The layout processor has no lengths that mix percentages and pixels. Holds the element, as a selector.
    #[error(
        "the layout processor cannot mix percentages into `calc()`, `min()`, `max()` or `clamp()`, so {0} is misplaced"
    )]
    NoCalc(String),
    /// A data binding could not be read or written, so its property is unchanged.
    #[error("the binding of `{property}` on {element} failed: {error}")]
    Binding {
        /// The bound element, as a selector.
        element: String,
        /// The bound property.
        property: String,
        /// Why, with the path if that is the cause.
        error: String,
    },
    /// A handler returned this error.
    #[error("a handler on {element} failed: {error}")]
    Handler {
        /// The handler's element, as a selector.
        element: String,
        /// The error's message.
        error: String,
    },
}

/// Each distinct problem, logged once.
#[derive(Default)]
pub(crate) struct Problems {
    pub list: Vec<Problem>,
    are_printed: bool,
}

impl Problems {
    /// A program that never reads them must not grow.
    const LIMIT: usize = 1000;

    pub fn report(&mut self, problem: Problem) {
        if self.list.len() < Self::LIMIT && !self.list.contains(&problem) {
            tracing::warn!("{problem}");
            self.print(&problem);
            self.list.push(problem);
        }
    }

    /// Prints those that there are, and each later one.
    #[cfg(feature = "window")]
    pub fn start_printing(&mut self) {
        self.are_printed = true;
        self.list.iter().for_each(|problem| self.print(problem));
    }

    fn print(&self, problem: &Problem) {
        if self.are_printed {
            crate::terminal::print_if_unheard(format_args!("warning: {problem}"));
        }
    }
}
