//! The kinds of diagnostic.

use std::fmt;

use super::Severity;

macro_rules! codes {
    ($($variant:ident $name:literal $severity:ident,)*) => {
        /// The kind of a diagnostic. Its name never changes.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum Code {
            $(#[doc = concat!("`", $name, "`")] $variant,)*
        }

        impl Code {
            /// Every code.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            /// The name that is printed, and that `uitk.toml` uses.
            pub fn name(self) -> &'static str {
                match self { $(Self::$variant => $name,)* }
            }

            /// Its severity, unless the place where it is found or `uitk.toml` says otherwise.
            pub fn usual_severity(self) -> Severity {
                match self { $(Self::$variant => Severity::$severity,)* }
            }
        }
    };
}

codes! {
    UnreadableFile "unreadable-file" Error,
    NoInput "no-input" Error,
    InvalidEncoding "invalid-encoding" Warning,
    InvalidConfig "invalid-config" Error,
    LimitExceeded "limit-exceeded" Error,
    NameClash "name-clash" Error,

    UssSyntax "uss-syntax" Error,
    UnsupportedUnit "unsupported-unit" Error,
    MalformedValue "malformed-value" Error,
    UnsupportedSelector "unsupported-selector" Error,
    UnknownPseudoClass "unknown-pseudo-class" Warning,
    UnknownTypeSelector "unknown-type-selector" Warning,
    RootAsAncestor "root-as-ancestor" Warning,
    UnknownProperty "unknown-property" Warning,
    InvalidValue "invalid-value" Warning,
    UnknownFunction "unknown-function" Warning,
    IgnoredAtRule "ignored-at-rule" Warning,
    InvalidMediaQuery "invalid-media-query" Warning,
    UnknownMediaFeature "unknown-media-feature" Warning,
    IgnoredImportant "ignored-important" Warning,
    InlineVariable "inline-variable" Warning,
    UndefinedVariable "undefined-variable" Warning,
    UndefinedName "undefined-name" Warning,
    VariableCycle "variable-cycle" Warning,
    ImportCycle "import-cycle" Warning,

    XmlSyntax "xml-syntax" Error,
    UnknownElement "unknown-element" Warning,
    UnknownAttribute "unknown-attribute" Warning,
    InvalidAttribute "invalid-attribute" Warning,
    IgnoredText "ignored-text" Warning,
    InvalidStyleElement "invalid-style-element" Warning,
    InvalidTemplate "invalid-template" Error,
    UnknownTemplate "unknown-template" Error,
    TemplateCycle "template-cycle" Error,
    InvalidOverride "invalid-override" Warning,
    InvalidSlot "invalid-slot" Error,
    DuplicateContentContainer "duplicate-content-container" Error,
    MisplacedObject "misplaced-object" Error,

    MissingSheet "missing-sheet" Error,
    MissingTemplate "missing-template" Error,
    MissingAsset "missing-asset" Warning,
    MissingPackage "missing-package" Warning,
    MissingTheme "missing-theme" Warning,
    OutsideProject "outside-project" Warning,
    StalePath "stale-path" Warning,
    PathCase "path-case" Warning,
    InvalidMeta "invalid-meta" Warning,
    LfsPointer "lfs-pointer" Warning,
    UnusableAsset "unusable-asset" Warning,
    UnsupportedSvg "unsupported-svg" Warning,
    UnattachedSheet "unattached-sheet" Note,
}

impl Code {
    /// The code with this name.
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|code| code.name() == name)
    }
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.name())
    }
}

impl serde::Serialize for Code {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}
