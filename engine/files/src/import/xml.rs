//! Reading the one enemy or modifier of an XML file.

use quick_xml::events::Event;
use roguewright_engine::Number;
use roguewright_engine::internal::document::{Json, Section};
use roxmltree::Node;

use crate::encoding::Encoding;

/// A line, and what is wrong there.
type Fault = (u32, String);

pub struct XmlEntry {
    pub section: Section,
    pub name: String,
    /// The line on which the name stands.
    pub line: u32,
    pub values: Vec<Value>,
    /// The attributes that it has and a mutation cannot.
    pub unused: Vec<&'static str>,
}

pub struct Value {
    /// The path of the value within its entry, with `/` between the parts.
    pub field: &'static str,
    pub json: Json,
    pub words: String,
}

/// The attributes that a file may have: each one's tag, its words, and its field in an enemy and in a mutation.
const ATTRIBUTES: [(&str, &str, &str, Option<&str>); 8] = [
    ("HitPoints", "health", "health", Some("extra_health")),
    ("Speed", "speed", "build/speed", Some("extra_speed")),
    ("Attack", "contact damage", "build/contact", Some("extra_contact")),
    ("Score", "points", "score", Some("extra_score")),
    ("SpawnRate", "seconds between spawns", "spawning/every_seconds", None),
    ("MinPlayerScore", "from a score of", "spawning/from_score", Some("drawn_if")),
    ("Mesh", "shape", "look/shape", None),
    ("Color", "colour", "look/color", Some("look/color")),
];

const SHAPES: [&str; 5] = ["square", "circle", "triangle", "diamond", "hexagon"];

/// The names that Unity knows, and two more.
#[rustfmt::skip]
const COLORS: [(&str, &str); 25] = [
    ("lightblue", "#add8e6"), ("darkblue", "#0000a0"), ("transparent", "#000000"),
    ("red", "#ff0000"), ("green", "#008000"), ("blue", "#0000ff"), ("yellow", "#ffff00"),
    ("cyan", "#00ffff"), ("aqua", "#00ffff"), ("magenta", "#ff00ff"), ("fuchsia", "#ff00ff"),
    ("white", "#ffffff"), ("black", "#000000"), ("gray", "#808080"), ("grey", "#808080"),
    ("silver", "#c0c0c0"), ("orange", "#ffa500"), ("purple", "#800080"), ("pink", "#ffc0cb"),
    ("brown", "#a52a2a"), ("lime", "#00ff00"), ("teal", "#008080"), ("navy", "#000080"),
    ("maroon", "#800000"), ("olive", "#808000"),
];

fn is(node: Node<'_, '_>, name: &str) -> bool {
    node.tag_name().name().eq_ignore_ascii_case(name)
}

fn line(node: Node<'_, '_>) -> u32 {
    node.document().text_pos_at(node.range().start).row
}

/// A comment may stand in the middle of it. Line breaks and no-break spaces count as spaces.
fn text(node: Node<'_, '_>) -> String {
    let whole: String = node.children().filter(Node::is_text).filter_map(|part| part.text()).collect();
    whole.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// The one child element with this name, if there is one.
fn only<'a, 'i>(parent: Node<'a, 'i>, name: &str) -> Result<Option<Node<'a, 'i>>, Fault> {
    let mut all = parent.children().filter(|child| is(*child, name));
    let first = all.next();
    all.next().map_or(Ok(first), |second| Err((line(second), format!("{name} is given twice."))))
}

fn refuse_others(parent: Node<'_, '_>, known: &[&str]) -> Result<(), Fault> {
    let other = parent.children().find(|child| child.is_element() && !known.iter().any(|name| is(*child, name)));
    other.map_or(Ok(()), |other| {
        Err((
            line(other),
            format!("“{}” is not known here. Expected one of: {}.", other.tag_name().name(), known.join(", ")),
        ))
    })
}

/// A file's text, in the encoding that its byte-order mark or its declaration names, or else in `otherwise`.
pub fn decode(bytes: &[u8], otherwise: Encoding) -> Result<String, Fault> {
    let label = match quick_xml::Reader::from_reader(bytes).read_event() {
        Ok(Event::Decl(declaration)) => declaration.encoding().and_then(Result::ok).map(|label| label.into_owned()),
        _ => None,
    };
    let encoding = match label {
        Some(label) => Encoding::declared(&label).ok_or_else(|| {
            (1, format!("The encoding “{label}” is not known. Save the file as UTF-8, and say so here."))
        })?,
        None => otherwise,
    };
    encoding.decode(bytes).map_err(|fault| {
        let way_on =
            r#"name the file's encoding in its first line, as in <?xml version="1.0" encoding="windows-1252"?>"#;
        (fault.line as u32, format!("This is not {} text. Correct the line, or {way_on}.", fault.encoding))
    })
}

/// `None` if it is some other kind of file.
pub fn read(source: &str) -> Result<Option<XmlEntry>, Fault> {
    // A text that ends too soon has no place of its own to blame.
    let last_line = || source.lines().count().max(1) as u32;
    let document = roxmltree::Document::parse(source).map_err(|error| match error {
        roxmltree::Error::UnclosedRootNode | roxmltree::Error::UnexpectedEndOfStream => {
            (last_line(), "The file ends before its tags are closed.".into())
        }
        error => (error.pos().row, format!("This is not well-formed XML: {error}.")),
    })?;
    let root = document.root_element();
    let (section, name_tag) = match root {
        _ if is(root, "Enemy") => (Section::Enemies, "EnemyName"),
        _ if is(root, "Modifier") => (Section::Mutations, "ModifierName"),
        _ => return Ok(None),
    };
    refuse_others(root, &[name_tag, "Attributes"])?;
    let as_attribute = root
        .attributes()
        .find(|attribute| attribute.name().eq_ignore_ascii_case(name_tag))
        .map(|name| (name.value().trim().into(), line(root)));
    let name = only(root, name_tag)?
        .map(|name| (text(name), line(name)))
        .or(as_attribute)
        .filter(|(name, _)| !name.is_empty());
    let (name, name_line) = name.ok_or_else(|| (line(root), format!("{name_tag} is missing or empty.")))?;
    let attributes = only(root, "Attributes")?.ok_or_else(|| (line(root), "Attributes is missing.".to_owned()))?;
    refuse_others(attributes, &ATTRIBUTES.map(|(tag, ..)| tag))?;

    let mut entry = XmlEntry { section, name, line: name_line, values: Vec::new(), unused: Vec::new() };
    let is_enemy = section == Section::Enemies;
    for (tag, words, of_enemy, of_mutation) in ATTRIBUTES {
        let Some(node) = only(attributes, tag)? else { continue };
        let written = text(node);
        let (json, shown) = value(tag, &written, is_enemy)
            .map_err(|cause| (line(node), format!("{tag} is “{written}”, which {cause}.")))?;
        let field = if is_enemy { Some(of_enemy) } else { of_mutation };
        match field {
            Some("drawn_if") if json == 0.into() => {}
            Some(field) => {
                let json = if field == "drawn_if" {
                    Json::node("compare", [("left", Json::node("score", [])), ("right", json)])
                } else {
                    json
                };
                entry.values.push(Value { field, json, words: format!("{words} {shown}") });
            }
            None => entry.unused.extend((written != "0").then_some(tag)),
        }
    }
    if is_enemy && only(attributes, "HitPoints")?.is_none() {
        return Err((line(attributes), "An enemy needs HitPoints.".into()));
    }
    Ok(Some(entry))
}

/// A colour as `#rrggbb`. A look has no transparency, so that is dropped.
fn color(lower: &str) -> Option<String> {
    let Some(digits) = lower.strip_prefix('#').filter(|it| it.bytes().all(|digit| digit.is_ascii_hexdigit())) else {
        return COLORS.iter().find(|(name, _)| *name == lower).map(|(_, hex)| (*hex).into());
    };
    let whole: String = match digits.len() {
        3 | 4 => digits.chars().flat_map(|digit| [digit; 2]).collect(),
        6 | 8 => digits.into(),
        _ => return None,
    };
    Some(format!("#{}", &whole[..6]))
}

/// A value for the document and in words, or what is wrong with it. A modifier's numbers are differences, and may be
/// negative.
fn value(tag: &str, written: &str, is_enemy: bool) -> Result<(Json, String), String> {
    let lower = written.to_lowercase();
    if tag == "Color" {
        let color =
            color(&lower).ok_or("is neither the name of a common colour nor #rgb, #rgba, #rrggbb or #rrggbbaa")?;
        return Ok(((*color).into(), lower));
    }
    let number: Number = written.strip_prefix('+').unwrap_or(written).parse().map_err(|cause| {
        if written.contains(',') { "is not a number. Write decimals with a point".into() } else { format!("{cause}") }
    })?;
    match tag {
        "Mesh" => {
            let shape = number
                .as_whole()
                .and_then(|mesh| SHAPES.get(usize::try_from(mesh).ok()?))
                .ok_or("is not one of 0 to 4")?;
            Ok(((*shape).into(), (*shape).into()))
        }
        "HitPoints" | "Score" | "Attack" if number.as_whole().is_none() => Err("is not a whole number".into()),
        "HitPoints" | "SpawnRate" if is_enemy && number <= Number::ZERO => Err("is not above 0".into()),
        _ if is_enemy && number < Number::ZERO => Err("is below 0".into()),
        _ => Ok((
            number.into(),
            format!("{}{number}", if is_enemy || number < Number::ZERO || tag == "MinPlayerScore" { "" } else { "+" }),
        )),
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn colours_are_read_as_unity_reads_them() {
        let read = ["lightblue", "#f00", "#f008", "#ff000080"].map(|written| super::color(written).unwrap_or_default());
        assert_eq!(read, ["#add8e6", "#ff0000", "#ff0000", "#ff0000"]);
        assert_eq!(["#ff000", "#ggg", "bluish"].map(super::color), [None, None, None]);
    }
}
