//! Formulas: a way to type any value node, such as `6 + 2 * target.burn`.
//!
//! A formula is never stored. The document holds the same tree that picking the parts would make. `syntax` reads the
//! text with no knowledge of the game, `resolve` finds what its words mean at a site, and `print` goes back, so that
//! parsing what was printed gives the same node. `complete` offers the next word.

mod complete;
mod print;
mod resolve;
mod syntax;

pub use complete::{Completion, complete};
pub use print::{print, print_worked};

use super::Site;
use crate::declare::Shape;
use crate::document::{Json, Patch, Section};

/// The node that `text` stands for at this site, or why there is none.
pub fn parse(text: &str, site: &Site<'_>) -> Result<Json, String> {
    resolve::resolve(&syntax::parse(text)?, site)
}

/// A way to write a node between its two operands.
#[derive(Debug)]
pub(super) struct Operator {
    pub symbol: &'static str,
    /// Higher binds more tightly.
    pub precedence: u8,
    pub kind: &'static str,
    /// The value of the node's `is` field.
    pub is: Option<&'static str>,
}

/// `not` binds more tightly than `and`, and less so than a comparison.
const NOT_PRECEDENCE: u8 = 3;

const OPERATORS: [Operator; 13] = {
    const fn operator(symbol: &'static str, precedence: u8, kind: &'static str, is: Option<&'static str>) -> Operator {
        Operator { symbol, precedence, kind, is }
    }
    [
        operator("or", 1, "or", None),
        operator("and", 2, "and", None),
        operator(">=", 4, "compare", Some("at_least")),
        operator("<=", 4, "compare", Some("at_most")),
        operator("!=", 4, "compare", Some("not")),
        operator("=", 4, "compare", Some("exactly")),
        operator(">", 4, "compare", Some("more_than")),
        operator("<", 4, "compare", Some("less_than")),
        operator("+", 5, "add", None),
        operator("-", 5, "subtract", None),
        operator("*", 6, "multiply", None),
        operator("/", 6, "divide", None),
        operator("%", 6, "remainder", None),
    ]
};

/// Everyday words for some kinds. Only the first `PRINTED_ALIASES` are printed and offered.
const ALIASES: [(&str, &str); 4] = [("target", "chosen"), ("you", "me"), ("attacker", "event_source"), ("self", "me")];
const PRINTED_ALIASES: usize = 2;

/// The alias that a kind is printed as, if it has one.
fn printed_alias(kind: &str) -> Option<&'static str> {
    ALIASES[..PRINTED_ALIASES].iter().find(|(_, own)| *own == kind).map(|(alias, _)| *alias)
}

/// A kind of node that is typed as `owner.name`, where the name is the id of an entry.
struct Property {
    kind: &'static str,
    /// The node's field for the entry.
    field: &'static str,
    section: Section,
    /// What is typed ahead of the id.
    prefix: &'static str,
}

const PROPERTIES: [Property; 4] = [
    Property { kind: "status_stacks", field: "status", section: Section::Statuses, prefix: "" },
    Property { kind: "resource", field: "resource", section: Section::Resources, prefix: "" },
    Property { kind: "resource_max", field: "resource", section: Section::Resources, prefix: "max_" },
    Property { kind: "variable", field: "variable", section: Section::Variables, prefix: "" },
];

/// The operator that the node here is written with.
pub(super) fn operator_of(site: &Site<'_>) -> Option<&'static Operator> {
    let kind = site.json().kind()?;
    let is = site.field("is");
    OPERATORS
        .iter()
        .find(|operator| operator.kind == kind && operator.is == is.as_ref().and_then(|is| is.json().as_str()))
}

/// The operand that still makes sense alone, if the node here joins terms and loses the one in the field `lost`.
pub(super) fn other_term<'a>(site: &Site<'a>, lost: &str) -> Option<Site<'a>> {
    match (operator_of(site)?.symbol, lost) {
        ("+" | "and" | "or", "left") => site.field("right"),
        ("+" | "and" | "or" | "-", "right") => site.field("left"),
        _ => None,
    }
}

/// Whether this operand of `parent` has to stand in brackets.
pub(super) fn needs_brackets(parent: &Operator, operand: &Site<'_>) -> bool {
    let on_right = operand.path.field() == Some("right");
    operator_of(operand).is_some_and(|own| own.precedence < parent.precedence + u8::from(on_right))
}

/// The patches that turn each formula that is written as text, at or below a site, into its tree.
/// One that cannot be read stays as it is, for the checker to explain.
pub fn read_all(site: &Site<'_>) -> Vec<Patch> {
    let mut patches = Vec::new();
    site.walk(&mut |site| {
        let is_value = matches!(site.shape, Shape::Node(slot) if !slot.family.is_row())
            || site.is_computable() && site.entry_named().is_none();
        if is_value
            && let Some(typed) = site.root.at(&site.path).and_then(Json::as_str)
            && let Ok(value) = parse(typed, site)
            && value.as_str().is_none()
        {
            patches.push(Patch::Replace { path: site.path.clone(), value });
        }
        true
    });
    patches
}

/// The node that gives the place of a thing. In a formula it goes without saying: `target` is where the target is.
pub const PLACE_OF: &str = "place_of";
