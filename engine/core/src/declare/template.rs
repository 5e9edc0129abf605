//! The small language of the editor's rows, of custom wording, and of the rules text of a host's nodes.
//!
//! | Written | Means |
//! |---|---|
//! | `{amount}` | the field's value |
//! | `{left.of}` | a field of that field |
//! | `{of's}` | the same, as a possessive |
//! | `{amount\|card\|cards}` | the first form for one thing or person, the second for several or "you" |
//! | `[ to {target}]` | left out of rules text while its fields have their defaults |
//! | `[? as {as}]` | left out of the editor's row as well |
//! | `<{amount} damage>` | a quantity, which a formula turns into "damage equal to…" |
//! | `*Exhaust*` | a keyword |

use std::str::Chars;

/// A parsed sentence.
#[derive(Clone, Debug, Default)]
pub struct Template(pub Vec<Piece>);

#[derive(Clone, Debug)]
pub enum Piece {
    Words(String),
    Keyword(String),
    Field { name: String, possessive: bool },
    Form { field: String, forms: Vec<String> },
    Optional { inner: Template, rare: bool },
    Quantity(Template),
}

/// The values that some fields must have, as in `target=me, times=1`.
#[derive(Clone, Debug)]
pub struct Conditions(pub Vec<(String, String)>);

impl Conditions {
    /// Reads `conditions => rest`, or a rest alone.
    fn before(text: &str) -> (Self, &str) {
        let (conditions, rest) = text.split_once(" => ").unwrap_or(("", text));
        let conditions = conditions.split(',').filter_map(|condition| condition.trim().split_once('='));
        (Self(conditions.map(|(field, value)| (field.into(), value.into())).collect()), rest)
    }
}

/// A template for when some fields have certain values: `target=me => Gain {amount}`.
#[derive(Clone, Debug)]
pub struct Wording {
    pub conditions: Conditions,
    pub template: Template,
}

impl Wording {
    pub fn parse(text: &str) -> Self {
        let (conditions, template) = Conditions::before(text);
        Self { conditions, template: Template::parse(template) }
    }
}

/// Another message for when some fields have certain values: `target=me => self` gives `gain-self` in place of `gain`.
/// With the name `unsaid`, players are not told of the row at all.
#[derive(Clone, Debug)]
pub struct Variant {
    pub conditions: Conditions,
    pub name: String,
}

impl Variant {
    pub fn parse(text: &str) -> Self {
        let (conditions, name) = Conditions::before(text);
        Self { conditions, name: name.into() }
    }
}

impl Template {
    /// In the words for each of some things, what their noun agrees with: `{n|card|cards} in your hand`.
    pub const COUNT: &str = "n";

    pub fn parse(text: &str) -> Self {
        Self::until(&mut text.chars(), None)
    }

    /// Reads what a designer wrote, in which only braces and stars are special.
    pub fn parse_plain(text: &str) -> Self {
        Self::read(&mut text.chars(), None, false)
    }

    fn until(letters: &mut Chars<'_>, end: Option<char>) -> Self {
        Self::read(letters, end, true)
    }

    /// Reads up to `end`. With `groups`, square and angle brackets are special too.
    fn read(letters: &mut Chars<'_>, end: Option<char>, groups: bool) -> Self {
        let mut pieces = Vec::new();
        while let Some(letter) = letters.next().filter(|letter| Some(*letter) != end) {
            let mut up_to = |end| letters.take_while(|letter| *letter != end).collect::<String>();
            let piece = match letter {
                '{' => Self::placeholder(&up_to('}')),
                '*' => Piece::Keyword(up_to('*')),
                '[' if groups => {
                    let rare = letters.as_str().starts_with('?');
                    if rare {
                        letters.next();
                    }
                    Piece::Optional { inner: Self::until(letters, Some(']')), rare }
                }
                '<' if groups => Piece::Quantity(Self::until(letters, Some('>'))),
                _ => match pieces.last_mut() {
                    Some(Piece::Words(words)) => {
                        words.push(letter);
                        continue;
                    }
                    _ => Piece::Words(letter.into()),
                },
            };
            pieces.push(piece);
        }
        Self(pieces)
    }

    fn placeholder(inside: &str) -> Piece {
        match inside.split('|').collect::<Vec<_>>()[..] {
            [field, ref forms @ ..] if forms.len() > 1 => {
                Piece::Form { field: field.into(), forms: forms.iter().map(|form| (*form).into()).collect() }
            }
            _ => Piece::Field { name: inside.trim_end_matches("'s").into(), possessive: inside.ends_with("'s") },
        }
    }

    /// The fields whose values the template shows or agrees with.
    pub fn fields(&self) -> Vec<&str> {
        let mut names = Vec::new();
        for piece in &self.0 {
            match piece {
                Piece::Field { name, .. } | Piece::Form { field: name, .. } => names.push(name.as_str()),
                Piece::Optional { inner, .. } | Piece::Quantity(inner) => names.extend(inner.fields()),
                Piece::Words(_) | Piece::Keyword(_) => {}
            }
        }
        names
    }
}
