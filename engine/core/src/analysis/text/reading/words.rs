//! Words as they are compared: without their case, their punctuation and their endings.

const PUNCTUATION: [char; 9] = [',', '.', ':', ';', '!', '?', '“', '”', '…'];
const ARTICLES: [&str; 2] = ["a", "the"];
/// Words that join the others, and say nothing of which row is meant.
const SMALL_WORDS: [&str; 13] =
    ["to", "of", "for", "on", "in", "at", "by", "from", "with", "and", "then", "you", "into"];

pub struct Word {
    pub typed: String,
    pub stem: String,
    /// It is the last that was typed, so it may be only the start of a word.
    pub is_last: bool,
}

impl Word {
    /// Whether this is the word with that stem, or the start of it.
    pub fn is(&self, stem: &str) -> bool {
        self.stem == stem || self.is_last && !self.is_small() && stem.starts_with(&self.stem)
    }

    pub fn is_article(&self) -> bool {
        is_article(&self.stem)
    }

    pub fn is_small(&self) -> bool {
        is_small(&self.stem)
    }
}

pub fn is_article(stem: &str) -> bool {
    ARTICLES.contains(&stem)
}

pub fn is_small(stem: &str) -> bool {
    is_article(stem) || SMALL_WORDS.contains(&stem)
}

pub fn split(text: &str) -> Vec<Word> {
    let word = |typed: &str| Word { typed: typed.into(), stem: stem(typed), is_last: false };
    let mut words: Vec<_> =
        text.replace('%', " % ").split_whitespace().map(word).filter(|word| !word.stem.is_empty()).collect();
    if let Some(last) = words.last_mut() {
        last.is_last = true;
    }
    words
}

/// What the forms of a word have in common: “enemy” for “enemies”, and “you” for “your”.
fn stem(word: &str) -> String {
    let word = word.trim_matches(PUNCTUATION).to_lowercase().replace('’', "'");
    let word = word.strip_suffix("'s").unwrap_or(&word).trim_end_matches('\'');
    match word {
        "an" => "a".into(),
        "your" | "yourself" | "i" | "me" | "my" | "myself" => "you".into(),
        "is" | "are" | "am" => "be".into(),
        "has" => "have".into(),
        "each" | "every" => "all".into(),
        _ if word.len() <= 3 || word.ends_with("ss") || word.ends_with("us") => word.into(),
        _ => match word.strip_suffix("es") {
            Some(start) if start.len() > 2 && start.ends_with('i') => format!("{}y", &start[..start.len() - 1]),
            Some(start) if ["ch", "sh", "ss", "x", "tus"].iter().any(|end| start.ends_with(end)) => start.into(),
            _ => word.strip_suffix('s').unwrap_or(word).into(),
        },
    }
}

/// The stems of some words as one text, to compare a name by. Articles are left out.
pub fn key(words: &[Word]) -> String {
    words.iter().filter(|word| !word.is_article()).map(|word| &*word.stem).collect::<Vec<_>>().join(" ")
}

pub fn key_of(name: &str) -> String {
    key(&split(&name.replace('_', " ")))
}

/// The words as they were typed.
pub fn joined(words: &[Word]) -> String {
    words.iter().map(|word| &*word.typed).collect::<Vec<_>>().join(" ")
}

/// The words as they were typed, without the punctuation that ends a clause.
pub fn clause(words: &[Word]) -> String {
    joined(words).trim_matches(PUNCTUATION).into()
}
