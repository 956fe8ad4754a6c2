//! The attributes of an element: checked, with assets resolved and `style` parsed.

use uitk_asset::{Declaration, Declarations, Font, Name, VisualTreeAsset};

use super::catalog::{BuiltIn, Kind};
use super::read::DocumentReader;
use super::slips;
use super::xml::{self, Attribute, Tag};
use crate::MISSING_PREFIX;
use crate::context::{Address, Wanted};
use crate::diagnostic::{Code, Finding, Span, closest};
use crate::uss;

impl DocumentReader<'_, '_> {
    /// The name and value to store. `owner` is the type that reads the attribute, where it is known.
    pub(super) fn attribute(
        &mut self,
        tag: &Tag,
        attribute: &Attribute,
        owner: Option<&BuiltIn>,
    ) -> (Name, Name) {
        let kind = owner.and_then(|owner| owner.attribute(attribute.name));
        let value = match (kind, owner) {
            (Some(Kind::Image), _) => self.asset(attribute, Wanted::Image),
            (Some(Kind::Document), _) => self.asset(attribute, Wanted::Document),
            (Some(kind), _) => {
                self.check_value(attribute, kind);
                None
            }
            (None, Some(owner)) => {
                if let Some(finding) =
                    slips::for_attribute(attribute.name, owner).filter(|_| !attribute.has_prefix)
                {
                    self.context.report(attribute.name_span.clone(), finding);
                }
                None
            }
            (None, None) => self.custom_asset(attribute),
        };
        (attribute.name.into(), value.unwrap_or_else(|| self.with_sprites(tag, attribute)))
    }

    /// The same for an override, whose target may be of any type.
    pub(super) fn override_attribute(&mut self, tag: &Tag, attribute: &Attribute) -> (Name, Name) {
        let kind = BuiltIn::all().iter().find_map(|owner| owner.attribute(attribute.name));
        let value = match kind {
            Some(Kind::Image) => self.asset(attribute, Wanted::Image),
            Some(Kind::Document) => self.asset(attribute, Wanted::Document),
            Some(_) => None,
            None => self.custom_asset(attribute),
        };
        (attribute.name.into(), value.unwrap_or_else(|| self.with_sprites(tag, attribute)))
    }

    /// The name of the asset, or an empty one.
    fn asset(&mut self, attribute: &Attribute, wanted: Wanted) -> Option<Name> {
        let value = attribute.value.trim();
        let name = match self.template_named(value) {
            _ if value.is_empty() || value == "null" => None,
            Some(template) if wanted == Wanted::Document => Some(template),
            _ => self.context.resolve(Address::Url(value), wanted, attribute.value_span.clone()),
        };
        // Controls make room for an icon that has a name, while an Image only reports it.
        name.filter(|name| attribute.name == "source" || !name.starts_with(MISSING_PREFIX))
            .or_else(|| Some("".into()))
    }

    /// Only the form of a value can tell that a custom control takes an asset there.
    fn custom_asset(&mut self, attribute: &Attribute) -> Option<Name> {
        let is_url = attribute.value.starts_with("project:/") && attribute.name != "data-source";
        let span = attribute.value_span.clone();
        let name =
            is_url.then(|| self.context.resolve(Address::Url(&attribute.value), Wanted::Anything, span))?;
        name.filter(|name| name != Font::DEFAULT)
    }

    fn check_value(&mut self, attribute: &Attribute, kind: Kind) {
        let value = attribute.value.trim();
        let is_one_of = |words: &[&str]| words.iter().any(|word| word.eq_ignore_ascii_case(value));
        let (takes, becomes, help) = match kind {
            Kind::Bool if !is_one_of(&["true", "false"]) => ("`true` or `false`", "`false`".into(), None),
            Kind::Integer if value.parse::<i128>().is_err() => ("a whole number", "0".into(), None),
            Kind::Number if value.parse::<f64>().is_err() => {
                let plain = value.replace(',', ".");
                let plain = plain.trim_end_matches(|last: char| !last.is_ascii_digit());
                let help = match plain.parse::<f64>() {
                    Ok(_) => format!("write `{plain}`, with a point and no unit"),
                    Err(_) => "write it with a point and no unit, as in `1.5`".into(),
                };
                ("a plain number", "0".into(), Some(help))
            }
            Kind::OneOf(members) if !is_one_of(members) && value.parse::<i32>().is_err() => {
                let help = match closest(&value.replace('-', ""), members.iter().copied()) {
                    Some(member) => format!("did you mean `{member}`?"),
                    None => format!("the choices are {}", members.join(", ")),
                };
                ("one of a few names", format!("`{}`", members[0]), Some(help))
            }
            _ => return,
        };
        let message =
            format!("`{}` takes {takes}; Unity silently reads `{value}` as {becomes}", attribute.name);
        self.context
            .report(attribute.value_span.clone(), Finding::new(Code::InvalidAttribute, message).help(help));
    }

    /// A custom control may have any property, so only those of built-in ones are checked.
    pub(super) fn check_binding(&mut self, tag: &Tag, element: usize) {
        let type_name = self.document.elements[element].type_name.as_deref();
        if let Some(owner) =
            type_name.and_then(|name| BuiltIn::named(name.strip_prefix(VisualTreeAsset::BUILT_IN_NAMESPACE)?))
            && let Some(property) = tag.attribute("property")
            && let Some(finding) = slips::for_bound_property(&property.value, owner)
        {
            self.context.report(property.value_span.clone(), finding);
        }
    }

    /// Reads a `style` attribute. Each distinct text is read, and reported on, once.
    pub(super) fn style(&mut self, attribute: &Attribute) -> Option<Declarations> {
        if let Some(known) = self.styles.get(&*attribute.value) {
            return known.clone();
        }
        let before = self.context.checkpoint();
        let style = uss::read_style(&attribute.value, self.context);
        self.styles_are_spoilt |= style.spoils_file;
        move_into_file(self.context.spans_since(before), attribute, self.text);

        let has_variable =
            style.declarations.iter().any(|declaration| matches!(declaration, Declaration::Deferred(..)));
        if has_variable && self.context.is_unity() && std::mem::take(&mut self.warns_of_inline_variables) {
            let message =
                "`var()` works in a `style` attribute only from Unity 6.5 on; uitk resolves it as 6.5 does";
            let finding =
                Finding::new(Code::InlineVariable, message).advice("move the declaration into a sheet");
            self.context.report(attribute.value_span.clone(), finding);
        }
        let declarations = Some(style.declarations).filter(|declarations| !declarations.is_empty());
        self.styles.insert(attribute.value.to_string(), declarations.clone());
        declarations
    }
}

/// Turns spans in an attribute's value into spans in the file, where entities are written out.
fn move_into_file<'a>(spans: impl Iterator<Item = &'a mut Span>, attribute: &Attribute, text: &str) {
    let mut offsets = None;
    for span in spans {
        let offsets = offsets.get_or_insert_with(|| {
            xml::written_offsets(&text[attribute.value_span.clone()], &attribute.value)
        });
        let in_file = |offset: usize| attribute.value_span.start + offsets[offset.min(offsets.len() - 1)];
        *span = in_file(span.start)..in_file(span.end);
    }
}
