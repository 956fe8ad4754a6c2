//! The Rust code that `uitk::include_ui!` takes in.
//!
//! Names reach it only as checked identifiers or as escaped strings. Whatever it uses has a full path, since
//! a document may be called `Result`. It has no `?`, index or `expect`, each of which would put the path of the
//! generated file into the program.

use std::collections::BTreeMap;

use super::identifiers::{Case, identifiers};
use super::outline::{Fields, Named, Outline};

const ALLOW: &str =
    "#[allow(dead_code, non_camel_case_types, non_snake_case, unused_variables, clippy::all)]";

pub(super) fn write(outlines: &BTreeMap<String, Outline>, bundle_file: &str, sources: &str) -> String {
    let mut writer = Writer { outlines, types: BTreeMap::new() };
    let names: Vec<_> = outlines.keys().map(String::as_str).collect();
    let module = writer.arrange(&names, &[]);
    let items = writer.module(&module, 0);
    format!(
        "/// The assets, as they were when the program was built.
{ALLOW}
pub fn bundle() -> ::uitk::Bundle {{
    ::uitk::generated::bundle(::core::include_bytes!({bundle_file:?}))
}}

/// Where they came from, for `Ui::hot_reload`. A release build does not know.
{ALLOW}
pub static SOURCES: ::uitk::Sources = ::uitk::Sources::folder({{
    #[cfg(debug_assertions)]
    let folder = ::core::option::Option::Some({sources:?});
    #[cfg(not(debug_assertions))]
    let folder = ::core::option::Option::None;
    folder
}});
{items}"
    )
}

#[derive(Default)]
struct Module<'a> {
    documents: Vec<&'a str>,
    /// Each with its folder's name and its identifier.
    inner: Vec<(&'a str, String, Self)>,
}

struct Writer<'a> {
    outlines: &'a BTreeMap<String, Outline<'a>>,
    /// The path of each document's struct, from the top.
    types: BTreeMap<&'a str, Vec<String>>,
}

impl<'a> Writer<'a> {
    /// Makes a module of the documents in one folder, and one inside it for each folder in that.
    fn arrange(&mut self, documents: &[&'a str], module_path: &[String]) -> Module<'a> {
        let (mut files, mut folders) = (Vec::new(), BTreeMap::<_, Vec<_>>::new());
        for document in documents {
            match &self.outlines[*document].path[module_path.len()..] {
                [file] => files.push((*document, file.as_str())),
                path => folders.entry(path[0].as_str()).or_default().push(*document),
            }
        }
        // `a.uxml` and `a.UXML` can both exist.
        let stem = |file: &'a str| file.strip_suffix(".uxml").unwrap_or(file);
        let stems = files.iter().map(|(_, file)| (stem(file), Case::Camel));
        let names = identifiers(stems.chain(folders.keys().map(|folder| (*folder, Case::Snake))));
        let path_to = |key| [module_path, std::slice::from_ref(&names[&key])].concat();

        let mut module = Module::default();
        for (document, file) in files {
            self.types.insert(document, path_to((stem(file), Case::Camel)));
            module.documents.push(document);
        }
        for (folder, documents) in folders {
            let inner = self.arrange(&documents, &path_to((folder, Case::Snake)));
            module.inner.push((folder, names[&(folder, Case::Snake)].clone(), inner));
        }
        module
    }

    fn module(&self, module: &Module, depth: usize) -> String {
        let inner = module.inner.iter().map(|(folder, identifier, inner)| {
            let (doc, items) = (doc("The documents in", folder), self.module(inner, depth + 1));
            format!("\n{doc}\n{ALLOW}\npub mod {identifier} {{{items}}}\n")
        });
        module.documents.iter().map(|document| self.document(document, depth)).chain(inner).collect()
    }

    fn document(&self, name: &str, depth: usize) -> String {
        let (outline, identifier) = (&self.outlines[name], &self.types[name][depth]);
        let mut fields = String::new();
        for (element, identifier, elements) in fields_of(outline.fields.get(&0)) {
            let one = common_template(elements)
                .map_or("::uitk::ElementId".into(), |name| self.type_of(name, depth));
            let all = if elements.len() == 1 { one } else { format!("[{one}; {}]", elements.len()) };
            fields += &format!("    {}\n    pub {identifier}: {all},\n", doc("Named", element));
        }
        let (doc, value) = (doc("The named elements of", name), self.value(name, outline, 0, "root", depth));
        format!(
            "
{doc}
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
{ALLOW}
pub struct {identifier} {{
    #[doc(hidden)]
    pub __id: ::uitk::ElementId,
{fields}}}

{ALLOW}
impl {identifier} {{
    /// The document's name in the bundle.
    pub const DOCUMENT: &'static ::core::primitive::str = {name:?};

    /// Shows it with the project's panel settings and theme, as `Ui::open_document` does.
    pub fn open(ui: &mut ::uitk::Ui) -> ::uitk::Result<Self> {{
        ui.open_document(Self::DOCUMENT).and_then(|root| Self::find(ui, root))
    }}

    /// Shows it, as `Ui::add_document` does.
    pub fn add(ui: &mut ::uitk::Ui) -> ::uitk::Result<Self> {{
        ui.add_document(Self::DOCUMENT).and_then(|root| Self::find(ui, root))
    }}

    /// Builds it outside the panel, as `Ui::instantiate` does.
    pub fn instantiate(ui: &mut ::uitk::Ui) -> ::uitk::Result<Self> {{
        ui.instantiate(Self::DOCUMENT).and_then(|root| Self::find(ui, root))
    }}

    /// Finds its elements under the one that it was built into, such as a list's item.
    pub fn find(ui: &::uitk::Ui, root: ::uitk::ElementId) -> ::uitk::Result<Self> {{
        ::uitk::generated::find(ui, Self::DOCUMENT, root, |named| {value})
    }}

    /// The element that holds it.
    pub fn id(&self) -> ::uitk::ElementId {{
        self.__id
    }}
}}
"
        )
    }

    fn type_of(&self, document: &str, depth: usize) -> String {
        format!("self::{}{}", "super::".repeat(depth), self.types[document].join("::"))
    }

    /// The struct of `document`, for the use of it at the node `container` of `outline`.
    fn value(&self, document: &str, outline: &Outline, container: u32, id: &str, depth: usize) -> String {
        let mut value = format!("{} {{ __id: {id}", self.type_of(document, depth));
        for (name, identifier, elements) in fields_of(outline.fields.get(&container)) {
            let template = common_template(elements);
            let one = |element: &Named| {
                let id = format!("named({name:?}, {})", element.rank);
                template.map(|template| self.value(template, outline, element.node, &id, depth)).unwrap_or(id)
            };
            let all = elements.iter().map(one).collect::<Vec<_>>().join(", ");
            let all = if elements.len() == 1 { all } else { format!("[{all}]") };
            value += &format!(",\n            {identifier}: {all}");
        }
        value + " }"
    }
}

fn fields_of<'a>(fields: Option<&'a Fields>) -> impl Iterator<Item = (&'a str, String, &'a [Named<'a>])> {
    let names = fields.into_iter().flatten().map(|(name, _)| (*name, Case::Snake));
    let named = identifiers(names).into_iter().zip(fields.into_iter().flatten());
    named.map(|((_, identifier), (name, elements))| (*name, identifier, &elements[..]))
}

/// The template that all these are instances of.
fn common_template<'a>(elements: &[Named<'a>]) -> Option<&'a str> {
    let first = elements.first()?.template?;
    elements.iter().all(|element| element.template == Some(first)).then_some(first.as_str())
}

/// A comment in which the name is one span of code, with no way to start a line or a doctest.
fn doc(lead: &str, name: &str) -> String {
    format!("#[doc = {:?}]", format!("{lead} `{}`.", name.escape_debug().to_string().replace('`', "\\u{60}")))
}
