//! The tags that create no element: `Style`, `Template` and `AttributeOverrides`, and what `Instance` names.

use uitk_asset::Name;

use super::read::DocumentReader;
use super::xml::Tag;
use super::{Instance, WrittenOverride};
use crate::context::{Address, Wanted};
use crate::diagnostic::{Code, Finding, MAX_CANDIDATES, Span, did_you_mean};

/// What the name of a `<Template>` stands for.
#[derive(Clone)]
pub(super) enum Alias {
    Document(Name),
    /// Its `src` is missing, which has been reported. Unity drops its instances.
    MissingFile,
    /// Its `path` is missing. Unity says so in a label.
    MissingResource,
}

/// The one of `src` and `path` that a tag has.
fn address<'a>(tag: &'a Tag) -> Option<(Address<'a>, Span)> {
    match (tag.attribute("src"), tag.attribute("path")) {
        (Some(src), None) => Some((Address::Url(&src.value), src.value_span.clone())),
        (None, Some(path)) => Some((Address::Resource(&path.value), path.value_span.clone())),
        _ => None,
    }
}

impl DocumentReader<'_, '_> {
    pub(super) fn style_element(&mut self, tag: &Tag, parent: usize) {
        let Some((address, span)) = address(tag) else {
            let message = "`<Style>` needs exactly one of `src` and `path`; it is skipped";
            return self.context.report(tag.span.clone(), Finding::new(Code::InvalidStyleElement, message));
        };
        let sheet = self.context.resolve(address, Wanted::Sheet, span);
        self.document.elements[parent].sheets.extend(sheet);
    }

    pub(super) fn template(&mut self, tag: &Tag) {
        let invalid = |message: &str| Finding::new(Code::InvalidTemplate, message);
        for other in
            tag.attributes.iter().filter(|attribute| !["name", "src", "path"].contains(&attribute.name))
        {
            let finding = invalid(&format!("`<Template>` has no attribute `{}`", other.name));
            self.context.report(other.name_span.clone(), finding.advice("put it on the `<Instance>`"));
        }
        let address = address(tag);
        let name = match (tag.attribute("name").filter(|name| !name.value.is_empty()), &address) {
            (Some(name), _) => &name.value,
            (None, Some((Address::Resource(path) | Address::Url(path), _))) => {
                let file = path.split('?').next().and_then(|path| path.rsplit('/').next()).unwrap_or(path);
                file.strip_suffix(".uxml").unwrap_or(file)
            }
            (None, None) => "",
        };
        if self.aliases.get(name).is_some_and(|alias| !matches!(alias, Alias::MissingFile)) {
            let finding =
                invalid(&format!("there is already a template named `{name}`; the first one stays"));
            return self.context.report(tag.span.clone(), finding);
        }
        let alias = match address {
            None => {
                let finding =
                    invalid("`<Template>` needs exactly one of `src` and `path`; its instances are dropped");
                self.context.report(tag.span.clone(), finding);
                Alias::MissingFile
            }
            Some((address, span)) => match self.context.resolve(address, Wanted::Template, span.clone()) {
                Some(document) => {
                    self.document.templates.push((document.clone(), span));
                    Alias::Document(document)
                }
                None if matches!(address, Address::Resource(_)) => Alias::MissingResource,
                None => Alias::MissingFile,
            },
        };
        self.aliases.insert(name.to_owned(), alias);
    }

    pub(super) fn template_named(&self, alias: &str) -> Option<Name> {
        if let Alias::Document(document) = self.aliases.get(alias)? { Some(document.clone()) } else { None }
    }

    /// What an `<Instance>` holds: a template, or the text of a label. Nothing if it is dropped.
    pub(super) fn instance(&mut self, tag: &Tag) -> Option<(Option<Box<Instance>>, Option<Name>)> {
        let attribute = tag.attribute("template");
        let name = attribute.map_or("", |attribute| &attribute.value);
        match self.aliases.get(name) {
            Some(Alias::Document(template)) => Some((Some(Instance::of(template.clone())), None)),
            Some(Alias::MissingResource) => Some((None, Some(format!("Unknown Template: '{name}'").into()))),
            Some(Alias::MissingFile) => None,
            None => {
                let help = self
                    .context
                    .advise(|| {
                        did_you_mean(name, self.aliases.keys().take(MAX_CANDIDATES).map(String::as_str))
                    })
                    .unwrap_or_else(|| {
                        "declare it earlier in this file: `<Template name=\"...\" src=\"...\" />`".into()
                    });
                let message =
                    format!("no template is named `{name}`; the instance is dropped with its children");
                let span = attribute.map_or(&tag.span, |attribute| &attribute.value_span);
                self.context.report(span.clone(), Finding::new(Code::UnknownTemplate, message).help(help));
                None
            }
        }
    }

    pub(super) fn overrides(&mut self, tag: &Tag, parent: usize) {
        let path =
            tag.attribute("element-name").map(|names| names.value.split_ascii_whitespace().map(Name::new));
        let path: Vec<_> = path.into_iter().flatten().collect();
        if path.is_empty() || self.document.elements[parent].instance.is_none() {
            let message =
                "`<AttributeOverrides>` needs an `element-name`, and works only directly inside `<Instance>`";
            return self
                .context
                .report(tag.span.clone(), Finding::new(Code::InvalidOverride, message).so("it is ignored"));
        }
        let span = tag.attribute("element-name").map_or(&tag.span, |names| &names.value_span).clone();
        let mut written = WrittenOverride { path: path.clone(), span, attributes: Vec::new() };
        let mut attributes = Vec::new();
        for attribute in &tag.attributes {
            match attribute.name {
                "element-name" => {}
                "name" | "class" | "style" => {
                    let message = format!("`{}` cannot be overridden; it is skipped", attribute.name);
                    let help = "give the instance a class, and reach the element from a sheet";
                    self.context.report(
                        attribute.name_span.clone(),
                        Finding::new(Code::InvalidOverride, message).advice(help),
                    );
                }
                name => {
                    attributes.push(self.override_attribute(tag, attribute));
                    written.attributes.push((name.into(), attribute.name_span.clone()));
                }
            }
        }
        if let Some(instance) = &mut self.document.elements[parent].instance {
            instance.overrides.entry(path).or_default().extend(attributes);
            instance.written_overrides.push(written);
        }
    }
}
