//! Writes a node as the formula that would be typed to get it.

use super::{NOT_PRECEDENCE, PROPERTIES, needs_brackets, operator_of, parse, printed_alias};
use crate::analysis::{Site, is_identifier};
use crate::declare::Shape;
use crate::document::Json;
use crate::number::Number;

pub fn print(site: &Site<'_>) -> String {
    let Some(record) = site.record() else {
        return match site.json() {
            Json::Null => String::new(),
            Json::Bool(answer) if matches!(site.shape, Shape::Node(_)) => {
                if *answer { "always" } else { "never" }.into()
            }
            Json::String(text) if is_identifier(text) || matches!(site.shape, Shape::Node(_)) => text.to_string(),
            Json::Object(_) => site.json().kind().unwrap_or_default().into(),
            other => other.to_string(),
        };
    };
    let bracketed = |operand: &Site<'_>, needed| if needed { format!("({})", print(operand)) } else { print(operand) };
    if let Some(((operator, left), right)) = operator_of(site).zip(site.field("left")).zip(site.field("right")) {
        let [left, right] = [left, right].map(|operand| {
            bracketed(
                &operand,
                needs_brackets(operator, &operand)
                    || operator.precedence > NOT_PRECEDENCE && operand.json().kind() == Some("not"),
            )
        });
        return format!("{left} {} {right}", operator.symbol);
    }
    if record.id == "not"
        && let Some(inner) = site.field("condition")
    {
        return format!(
            "not {}",
            bracketed(&inner, operator_of(&inner).is_some_and(|operator| operator.precedence < NOT_PRECEDENCE))
        );
    }

    let fields = site.children();
    let printed: Vec<_> = fields.iter().map(print).collect();
    let field = |name| record.fields.iter().position(|field| &*field.name == name).map(|index| printed[index].as_str());
    let owned = |name: &str| Some(format!("{}.{name}", field("of")?));
    let property = PROPERTIES.iter().find(|property| property.kind == record.id);
    let short_forms = [
        field("of").filter(|_| record.id == super::PLACE_OF).map(str::to_owned),
        printed_alias(&record.id).map(str::to_owned),
        field("name").or(field("constant")).map(str::to_owned),
        property.and_then(|property| owned(&format!("{}{}", property.prefix, field(property.field)?))),
        field("part").and_then(owned),
        record.id.strip_prefix("event_").map(|part| format!("event.{part}")),
        Some(record.id.clone()),
        owned(&record.id)
            .filter(|_| site.field("of").is_some_and(|of| !matches!(of.shape, Shape::Node(slot) if slot.things.many))),
    ];
    // A short form is used only where it cannot be mistaken for something else with the same name.
    let means_this = |text: &String| parse(text, site).is_ok_and(|read| same(&site.with_value(read), site));
    short_forms.into_iter().flatten().find(means_this).unwrap_or_else(|| {
        let in_place =
            fields.iter().take_while(|field| field.field.as_ref().is_some_and(|field| field.is_required())).count();
        let arguments = fields.iter().zip(&printed).enumerate().filter(|(_, (field, _))| !field.is_default());
        let arguments = arguments.map(|(position, (field, text))| match field.path.field() {
            Some(name) if position >= in_place => format!("{name}: {text}"),
            _ => text.clone(),
        });
        format!("{}({})", record.id, arguments.collect::<Vec<_>>().join(", "))
    })
}

/// Whether two values are equal once their defaults are filled in.
fn same(a: &Site<'_>, b: &Site<'_>) -> bool {
    match a.record() {
        Some(_) => {
            a.json().kind() == b.json().kind() && a.children().iter().zip(b.children()).all(|(a, b)| same(a, &b))
        }
        None => a.json() == b.json() || a.json().as_number().is_some_and(|number| Some(number) == b.json().as_number()),
    }
}

/// The arithmetic of a formula, with the number that each of its other parts came to: `6 + 2 × 3`.
/// `None` if it has no arithmetic, or a part is not known.
pub fn print_worked(site: &Site<'_>, value: &impl Fn(&Site<'_>) -> Option<Number>) -> Option<String> {
    let operator = operator_of(site)?;
    let [left, right] = ["left", "right"].map(|name| {
        let operand = site.field(name)?;
        match print_worked(&operand, value) {
            Some(inner) if needs_brackets(operator, &operand) => Some(format!("({inner})")),
            inner => inner.or_else(|| Some(operand.json().as_number().or_else(|| value(&operand))?.to_string())),
        }
    });
    let symbol = operator.symbol.replace('*', "×").replace('/', "÷").replace('-', "−");
    Some(format!("{} {symbol} {}", left?, right?))
}
