//! The `reference` command: a manual page, written from the declarations.

use roguewright_engine::Packages;
use roguewright_engine::internal::analysis::Hook;
use roguewright_engine::internal::declare::{Family, Field, HookKind, Prominence, Record, Shape};

const FAMILIES: [(Family, &str); 7] = [
    (Family::Rule, "Rules"),
    (Family::Step, "Steps"),
    (Family::Number, "Numbers"),
    (Family::Condition, "Conditions"),
    (Family::Things, "Targets and lists"),
    (Family::CaveStep, "Steps of a cave"),
    (Family::Script, "Lines of a scenario"),
];

pub fn markdown(packages: &Packages) -> String {
    let mut lines = vec![
        "# Reference\n".to_owned(),
        "Every node, event and value, as `roguewright reference` prints them. A node's kind is also its name in a"
            .into(),
        "[formula](rules.md#formulas). Parts in bold have to be given.".into(),
    ];
    for (family, heading) in FAMILIES {
        lines.push(format!("\n## {heading}\n\n| Node | Kind | Does | Parts |\n|---|---|---|---|"));
        lines.extend(
            packages
                .nodes(family)
                .map(|node| format!("| {} | `{}` | {} | {} |", node.label, node.id, node.help, parts(node))),
        );
    }
    lines.push("\n## Events\n\n| Event | Id | Rules | Narrowed by | Is |\n|---|---|---|---|---|".into());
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
            Hook::of_event(HookKind::Trigger, *event).filters().join(", "),
            event.kind.help
        ));
    }
    lines.push("\n## Values that modifiers change\n\n| Id | Narrowed by | Is |\n|---|---|---|".into());
    for value in packages.values() {
        lines.push(format!("| `{}` | {} | {} |", value.id, Hook::of_value(value).filters().join(", "), value.help));
    }
    lines.join("\n") + "\n"
}

fn parts(node: &Record) -> String {
    let part = |field: &std::sync::Arc<Field>| {
        let name = if field.is_required() { format!("**`{}`**", field.name) } else { format!("`{}`", field.name) };
        let Shape::Choice(choices) = &field.shape else { return name };
        format!("{name} ({})", choices.iter().map(|choice| &*choice.id).collect::<Vec<_>>().join(", "))
    };
    let shown = node
        .fields
        .iter()
        .filter(|field| !(field.prominence == Prominence::Managed && (field.private || field.optional)));
    shown.map(part).collect::<Vec<_>>().join(", ")
}
