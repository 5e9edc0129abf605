//! The `reference` command: a manual page, written from the declarations.

use roguewright_engine::Packages;
use roguewright_engine::internal::analysis::Hook;
use roguewright_engine::internal::declare::{Family, Field, HookKind, Prominence, Record, Shape};
use roguewright_engine::internal::document::Json;

const FAMILIES: [(Family, &str); 11] = [
    (Family::Rule, "Rules"),
    (Family::Step, "Steps"),
    (Family::Number, "Numbers"),
    (Family::Condition, "Conditions"),
    (Family::Things, "Targets and lists"),
    (Family::Entry, "Statuses, resources and cards that are worked out"),
    (Family::Location, "Places in a room"),
    (Family::CaveStep, "Steps of a cave"),
    (Family::Script, "Lines of a scenario"),
    (Family::Layer, "Layers of a layout"),
    (Family::Beat, "Beats of feedback"),
];

/// The long lists of words that layouts and feedback choose from: a heading, and a node or a section with its field.
const VOCABULARIES: [(&str, &str, &str); 6] = [
    ("What a layout can draw", "layouts", "for"),
    ("Facts that a layout can show", "shown", "fact"),
    ("States that a layout can ask about", "in_state", "state"),
    ("Lists that a layout can show", "length", "list"),
    ("What a button can do", "button", "does"),
    ("Moments that feedback can play for", "feedback", "on"),
];
/// A choice with more values than this has a table of its own, and is not spelt out among a node's parts.
const MOST_CHOICES_IN_A_CELL: usize = 20;

const FILTERS: &str = "The last column says what each filter of a rule looks at. `who` is you unless it is set, and the others let all pass.";

pub fn markdown(packages: &Packages) -> String {
    let mut lines = vec![
        "# Reference\n".to_owned(),
        "Every node, event and value, as `roguewright reference` prints them. A node's kind is also its name in a"
            .into(),
        "[formula](rules.md#formulas). Parts in bold have to be given, and any other is followed by its default, where it has one.".into(),
"A part with a ◊ takes an id, or [a node that works one out](#statuses-resources-and-cards-that-are-worked-out).".into(),
    ];
    for (family, heading) in FAMILIES {
        lines.push(format!("\n## {heading}\n\n| Node | Kind | Does | Parts |\n|---|---|---|---|"));
        lines.extend(
            packages
                .nodes(family)
                .map(|node| format!("| {} | `{}` | {} | {} |", node.label, node.id, node.help, parts(node))),
        );
    }
    lines.push(format!("\n## Events\n\n{FILTERS}\n\n| Event | Id | Rules | Is | Narrowed by |\n|---|---|---|---|---|"));
    for event in packages.events() {
        let allowed = [(HookKind::Interceptor, "Before"), (HookKind::Trigger, "When")];
        let rules = allowed
            .into_iter()
            .filter(|(kind, _)| packages.hooks(*kind).iter().any(|(_, id)| *id == event.id))
            .map(|(_, word)| word);
        lines.push(format!(
            "| {} | `{}` | {} | {} | {} |",
            event.phrase.replace("{what}", "…"),
            event.id,
            rules.collect::<Vec<_>>().join(", "),
            event.kind.help,
            filters(packages, &Hook::of_event(HookKind::Trigger, *event))
        ));
    }
    lines.push("\n## Values that modifiers change\n\n| Id | Is | Narrowed by |\n|---|---|---|".into());
    for value in packages.values() {
        lines.push(format!("| `{}` | {} | {} |", value.id, value.help, filters(packages, &Hook::of_value(value))));
    }
    for (heading, owner, field) in VOCABULARIES {
        let record = packages.sections().find(|section| section.id == owner).or(packages.node(owner));
        let Some(Shape::Choice(choices)) = record.and_then(|it| it.field(field)).map(|it| &it.shape) else { continue };
        lines.push(format!("\n## {heading}\n\n| In the studio | Id | Is |\n|---|---|---|"));
        lines.extend(choices.iter().map(|choice| format!("| {} | `{}` | {} |", choice.label, choice.id, choice.help)));
    }
    lines.join("\n") + "\n"
}

/// What leaving a part out means. An empty text or list goes without saying.
fn default(field: &Field) -> String {
    match (&field.default, &field.unset) {
        (None, Some(unset)) => format!(" = {unset}"),
        (Some(Json::Object(node)), _) if node.is_empty() => String::new(),
        (Some(Json::Array(items)), _) if items.is_empty() => String::new(),
        (Some(Json::String(text)), _) if text.is_empty() => String::new(),
        (Some(value), _) => format!(
            " = {}",
            value
                .kind()
                .or(value.as_str())
                .map_or_else(|| value.to_string().split_whitespace().collect(), str::to_owned)
        ),
        (None, None) => String::new(),
    }
}

fn filters(packages: &Packages, hook: &Hook) -> String {
    let meanings = hook.filter_meanings(packages).into_iter().map(|(name, meaning)| format!("`{name}`: {meaning}."));
    meanings.collect::<Vec<_>>().join(" ")
}

fn parts(node: &Record) -> String {
    let part = |field: &std::sync::Arc<Field>| {
        let mark = if field.is_computable { " ◊" } else { "" };
        let name = if field.is_required() {
            format!("**`{}`**{mark}", field.name)
        } else {
            format!("`{}`{mark}{}", field.name, default(field))
        };
        let Shape::Choice(choices) = &field.shape else { return name };
        if choices.len() > MOST_CHOICES_IN_A_CELL {
            return name;
        }
        format!("{name} ({})", choices.iter().map(|choice| &*choice.id).collect::<Vec<_>>().join(", "))
    };
    let shown = node
        .fields
        .iter()
        .filter(|field| !(field.prominence == Prominence::Managed && (field.private || field.optional)));
    shown.map(part).collect::<Vec<_>>().join(", ")
}
