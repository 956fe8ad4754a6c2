//! From tags to elements and data objects.

use rustc_hash::{FxHashMap, FxHashSet};
use uitk_asset::{Declarations, Name, VisualTreeAsset};

use super::catalog::BuiltIn;
use super::structure::Alias;
use super::xml::{self, Attribute, Tag};
use super::{Document, Element, Instance, Object, slips};
use crate::context::{Address, Context, Wanted};
use crate::diagnostic::{Code, Finding, did_you_mean};
use crate::project::StandIn;

const ENGINE: &str = VisualTreeAsset::BUILT_IN_NAMESPACE;
const EDITOR: &str = "UnityEditor.UIElements.";

/// What the project says about reading a document.
pub(crate) struct DocumentSettings<'a> {
    /// By type name. Their templates are URLs from the project's root.
    pub stand_ins: &'a std::collections::BTreeMap<String, StandIn>,
    pub has_inline_variables: bool,
}

pub(crate) fn read_document(text: &str, settings: &DocumentSettings, context: &mut Context) -> Document {
    let tags = xml::parse(text).and_then(|tags| match &tags[0] {
        root if root.name == "UXML" => Ok(tags),
        root => Err(Finding::new(Code::XmlSyntax, format!("the root is `<{}>`, not `<UXML>`", root.name))
            .at(root.span.clone())
            .advice("wrap the document in `<UXML xmlns=\"UnityEngine.UIElements\">`")),
    });
    let tags = match tags {
        Ok(tags) => tags,
        Err(finding) => {
            context.findings.push(finding.so("the document is empty"));
            return Document::default();
        }
    };
    let reader = DocumentReader {
        text,
        tags: &tags,
        context,
        settings,
        document: Document::default(),
        aliases: FxHashMap::default(),
        slot_names: FxHashSet::default(),
        styles: FxHashMap::default(),
        types: FxHashMap::default(),
        styles_are_spoilt: false,
        warns_of_inline_variables: !settings.has_inline_variables,
    };
    reader.read()
}

pub(super) struct DocumentReader<'a, 'c> {
    pub text: &'a str,
    pub tags: &'a [Tag<'a>],
    pub context: &'a mut Context<'c>,
    settings: &'a DocumentSettings<'a>,
    pub document: Document,
    pub aliases: FxHashMap<String, Alias>,
    slot_names: FxHashSet<Name>,
    pub styles: FxHashMap<String, Option<Declarations>>,
    types: FxHashMap<(&'a str, &'a str), Type>,
    pub styles_are_spoilt: bool,
    pub warns_of_inline_variables: bool,
}

#[derive(Clone)]
struct Type {
    name: Name,
    built_in: Option<&'static BuiltIn>,
}

/// What a tag is written in.
#[derive(Clone, Copy)]
enum Parent {
    Element { position: usize, is_custom: bool },
    Object { owner: usize, position: usize },
}

impl<'a> DocumentReader<'a, '_> {
    fn read(mut self) -> Document {
        let root = &self.tags[0];
        self.document.elements[0].classes = root.attribute("class").map(classes).unwrap_or_default();

        let mut pending = vec![(root.children.iter(), Parent::Element { position: 0, is_custom: false })];
        while let Some((children, parent)) = pending.last_mut() {
            let Some(tag) = children.next().map(|child| &self.tags[*child]) else {
                pending.pop();
                continue;
            };
            let inner = self.tag(tag, *parent);
            pending.extend(inner.map(|inner| (tag.children.iter(), inner)));
        }
        if self.styles_are_spoilt {
            self.document.elements.iter_mut().for_each(|element| element.style = None);
        }
        self.document
    }

    /// Reads one tag, and says what its children are in; nothing if they are dropped.
    fn tag(&mut self, tag: &'a Tag, parent: Parent) -> Option<Parent> {
        let (position, is_custom) = match parent {
            Parent::Object { owner, position } => return self.object(tag, owner, Some(position)),
            Parent::Element { position, is_custom } => (position, is_custom),
        };
        match tag.name {
            "Style" => self.style_element(tag, position),
            "Template" => self.template(tag),
            "AttributeOverrides" => self.overrides(tag, position),
            _ => {
                let found = self.type_of(tag);
                // Custom controls name their wrappers after their fields, which start in lower case.
                let is_wrapper =
                    is_custom && found.name.starts_with(char::is_lowercase) && !found.name.contains('.');
                let is_object =
                    tag.name == "Bindings" || found.built_in.is_some_and(|found| !found.is_element);
                if is_object || is_wrapper {
                    return self.object(tag, position, None);
                }
                return self.element(tag, found, position);
            }
        }
        None
    }

    fn type_of(&mut self, tag: &'a Tag) -> Type {
        if let Some(known) = self.types.get(&(tag.namespace.as_str(), tag.name)) {
            return known.clone();
        }
        let full = if tag.namespace.is_empty() {
            tag.name.to_owned()
        } else {
            format!("{}.{}", tag.namespace, tag.name)
        };
        let full = if full.starts_with("UnityE") { full.replacen(".Experimental.", ".", 1) } else { full };
        // Older versions of Unity kept some of the runtime's controls in the editor's namespace.
        let local = full.strip_prefix(ENGINE).or_else(|| full.strip_prefix(EDITOR));
        let found = match local.or((!self.context.is_unity()).then_some(&full)).and_then(BuiltIn::named) {
            Some(built_in) => {
                Type { name: format!("{ENGINE}{}", built_in.name).into(), built_in: Some(built_in) }
            }
            None if tag.name == "Bindings" => Type { name: tag.name.into(), built_in: None },
            None => {
                self.check_type(tag, &full);
                Type { name: full.into(), built_in: None }
            }
        };
        self.types.insert((&tag.namespace, tag.name), found.clone());
        found
    }

    /// Custom types are declared in code, so only one that looks meant to be built in is reported.
    fn check_type(&mut self, tag: &Tag, full: &str) {
        let known = || {
            BuiltIn::all().iter().map(|built_in| built_in.name).chain([
                "Style",
                "Template",
                "AttributeOverrides",
            ])
        };
        let help = match full.strip_prefix(ENGINE) {
            _ if self.settings.stand_ins.contains_key(full) => return,
            // A custom control often has a template of its own name, but it has a namespace of its own too.
            local if self.aliases.contains_key(tag.name) && local == Some(tag.name) => {
                Some(format!("to use the template, write `<Instance template=\"{}\" />`", tag.name))
            }
            // Under a default namespace, custom types and wrappers can only be written in it.
            Some(local) if !self.context.is_unity() || local.contains('.') => did_you_mean(local, known()),
            Some(local) => did_you_mean(local, known())
                .or_else(|| Some("a custom control needs its own namespace, as in `<Game.Ui.Dial>`".into())),
            None if BuiltIn::named(full).is_some() => Some(
                "built-in types need their namespace: add `xmlns=\"UnityEngine.UIElements\"` to the root"
                    .into(),
            ),
            None if tag.namespace.eq_ignore_ascii_case(ENGINE.trim_end_matches('.'))
                || BuiltIn::named(tag.name).is_some() =>
            {
                did_you_mean(&tag.namespace, [ENGINE.trim_end_matches('.')])
            }
            // `ListViewH` is a type of its own rather than a slip.
            None => did_you_mean(full, known().filter(|name| !full.contains(name))),
        };
        if help.is_some() {
            let consequence = match self.context.is_unity() {
                true => "unless a script defines it, Unity shows an error label in its place",
                false => "unless the program registers it, it is a plain container",
            };
            let finding = Finding::new(Code::UnknownElement, format!("`{full}` is not a built-in type"));
            self.context.report(tag.span.clone(), finding.so(consequence).help(help));
        }
    }

    fn element(&mut self, tag: &Tag, found: Type, parent: usize) -> Option<Parent> {
        let mut element =
            Element { span: tag.span.clone(), type_name: Some(found.name.clone()), ..Element::default() };
        let is_instance = found.built_in.is_some_and(|built_in| built_in.name == "Instance");
        let mut notice = None;
        if is_instance {
            element.type_name = Some(format!("{ENGINE}TemplateContainer").into());
            (element.instance, notice) = self.instance(tag)?;
        }
        let base = self.stand_in(&found.name, &mut element);

        for attribute in &tag.attributes {
            if let Some(finding) = slips::for_selector_syntax(attribute.name, &attribute.value) {
                self.context.report(attribute.value_span.clone(), finding);
            }
            match attribute.name {
                "name" => element.name = Some(Name::new(&attribute.value)).filter(|name| !name.is_empty()),
                "class" => element.classes = classes(attribute),
                "style" => element.style = self.style(attribute),
                "template" if is_instance => {}
                "content-container" | "contentContainer" => {
                    element.is_content_container |= self.content_container(attribute)
                }
                "slot-name" => element.slot_name = self.slot_name(attribute),
                "slot" => element.slot = self.slot(attribute, parent),
                name => {
                    let owner = found.built_in.or(base.filter(|base| base.attribute(name).is_some()));
                    element.attributes.push(self.attribute(tag, attribute, owner));
                }
            }
        }
        if let Some(text) = &tag.text {
            let takes_text = found.built_in.is_some_and(|built_in| built_in.attribute("text").is_some());
            let help = takes_text.then(|| "put it in the `text` attribute".into());
            self.context.report(
                text.clone(),
                Finding::new(Code::IgnoredText, "text between tags is ignored").help(help),
            );
        }
        let position = self.add(element, parent);
        if let Some(text) = notice {
            let attributes = vec![("text".into(), text)];
            self.add(
                Element {
                    type_name: Some(format!("{ENGINE}Label").into()),
                    attributes,
                    ..Element::default()
                },
                position,
            );
        }
        Some(Parent::Element { position, is_custom: found.built_in.is_none() })
    }

    fn add(&mut self, element: Element, parent: usize) -> usize {
        let position = self.document.elements.len();
        self.document.elements[parent].children.push(position);
        self.document.elements.push(element);
        position
    }

    /// Applies what `uitk.toml` says about a custom type, and gives its base control.
    fn stand_in(&mut self, type_name: &str, element: &mut Element) -> Option<&'static BuiltIn> {
        let stand_ins = self.settings.stand_ins;
        let stand_in = stand_ins.get(type_name).or_else(|| stand_ins.get(type_name.rsplit('.').next()?))?;
        if let Some(url) = &stand_in.template
            && let Some(template) =
                self.context.resolve(Address::Url(url), Wanted::Template, element.span.clone())
        {
            self.document.templates.push((template.clone(), element.span.clone()));
            element.instance = Some(Instance::of(template));
        }
        let base = BuiltIn::named(stand_in.base.as_deref()?)?;
        element.base_type = Some(format!("{ENGINE}{}", base.name).into());
        Some(base)
    }

    fn content_container(&mut self, attribute: &Attribute) -> bool {
        let is_second = std::mem::replace(&mut self.document.has_content_container, true);
        if is_second {
            let message = "the document already has a content container; the first one stays";
            self.context
                .report(attribute.name_span.clone(), Finding::new(Code::DuplicateContentContainer, message));
        }
        !is_second
    }

    fn slot_name(&mut self, attribute: &Attribute) -> Option<Name> {
        let name = Name::new(&attribute.value);
        if !name.is_empty() && self.slot_names.insert(name.clone()) {
            return Some(name);
        }
        let message = "a slot needs a name that no other slot of the document has; this one is ignored";
        self.context.report(attribute.name_span.clone(), Finding::new(Code::InvalidSlot, message));
        None
    }

    fn slot(&mut self, attribute: &Attribute, parent: usize) -> Option<Name> {
        if !attribute.value.is_empty() && self.document.elements[parent].instance.is_some() {
            return Some(Name::new(&attribute.value));
        }
        let message = "`slot` needs a name, and works only on a direct child of `<Instance>`; it is ignored";
        self.context.report(attribute.name_span.clone(), Finding::new(Code::InvalidSlot, message));
        None
    }

    fn object(&mut self, tag: &'a Tag, owner: usize, parent: Option<usize>) -> Option<Parent> {
        let found = self.type_of(tag);
        let fault = match found.built_in {
            _ if owner == 0 => Some("describes an element, so it cannot be directly under the root"),
            Some(built_in) if built_in.is_element => Some("is an element, so it cannot be inside data"),
            _ => None,
        };
        if let Some(fault) = fault {
            let message = format!("`<{}>` {fault}; it is skipped", tag.name);
            self.context.report(tag.span.clone(), Finding::new(Code::MisplacedObject, message));
            return None;
        }
        if tag.name == "DataBinding" {
            self.check_binding(tag, owner);
        }
        let attributes =
            tag.attributes.iter().map(|attribute| self.attribute(tag, attribute, found.built_in)).collect();
        let objects = &mut self.document.elements[owner].objects;
        objects.push(Object { parent, type_name: found.name, attributes });
        Some(Parent::Object { owner, position: objects.len() - 1 })
    }
}

fn classes(attribute: &Attribute) -> Vec<Name> {
    attribute.value.split_ascii_whitespace().map(Name::new).collect()
}
