//! Counts and names as the lab writes them in sentences.

/// A count with its thousands separated, as in “12,000”.
pub fn grouped(count: u64) -> String {
    if count < 1000 { count.to_string() } else { format!("{},{:03}", grouped(count / 1000), count % 1000) }
}

/// A count with its noun, as in “1 run” and “12,000 runs”.
pub fn counted(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", grouped(count), if count == 1 { "" } else { "s" })
}

/// The heroes' names, joined by “and”.
pub(crate) fn party_name<'a>(heroes: impl Iterator<Item = &'a str>) -> String {
    let name = heroes.collect::<Vec<_>>().join(" and ");
    if name.is_empty() { "The party".into() } else { name }
}

/// As in “a, b and c”.
pub(crate) fn listed(items: impl Iterator<Item = String>) -> String {
    match items.collect::<Vec<_>>().split_last() {
        Some((last, [])) => last.clone(),
        Some((last, others)) => format!("{} and {last}", others.join(", ")),
        None => String::new(),
    }
}
