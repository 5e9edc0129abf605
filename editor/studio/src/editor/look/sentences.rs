//! How the inspector words each kind of layer and beat. A field that no line names is still shown, under “More”.

/// One line of the inspector.
#[derive(Clone, Copy)]
pub enum Line {
    Heading(&'static str),
    /// A label, and a sentence with its fields in braces.
    Says(&'static str, &'static str),
    /// The same, shown only while this field is set.
    With(&'static str, &'static str, &'static str),
    /// A field with a slider, and the range that is usually wanted.
    Slider(&'static str, &'static str, [i64; 2]),
    /// The controls for a layer's pins.
    Pins,
}

use Line::{Heading, Pins, Says, Slider, With};

const ONLY_IF: Line = Says("Only if", "{if}");
const PLACE: &[Line] = &[
    ONLY_IF,
    Heading("Place"),
    Pins,
    Says("Size", "{width} by {height}"),
    Says("Shrinks", "to its contents in {fits}"),
];
const MOTION: &[Line] = &[
    Heading("Motion"),
    Says("At rest", "{idle}"),
    Slider("Opacity", "opacity", [0, 100]),
    Slider("Turned", "turn", [-180, 180]),
];
const TIMING: &[Line] = &[Says("Time", "at {at} for {lasts}"), Says("Strength", "{strength}"), ONLY_IF];
const STANCE: &[Line] = &[
    Slider("Forward", "x", [-300, 300]),
    Slider("Down", "y", [-300, 300]),
    Slider("Scale", "scale", [0, 300]),
    Slider("Turn", "turn", [-180, 180]),
    Slider("Opacity", "opacity", [0, 100]),
];
const PARTICLES: &[Line] = &[
    Heading("Each particle"),
    Says("Shape", "{grain} or icon {icon}"),
    Says("Colour", "{color} to {fade}"),
    Says("", "{shines}"),
    Slider("Size", "size", [1, 120]),
    Slider("End size", "end_size", [0, 300]),
    Heading("Their flight"),
    Slider("How many", "count", [1, 120]),
    Slider("Speed", "speed", [-600, 1200]),
    Slider("Direction", "direction", [-180, 180]),
    Slider("Spread", "spread", [0, 360]),
    Slider("Gravity", "gravity", [-1500, 2500]),
    Slider("Scatter", "area", [0, 200]),
];

/// The lines for a kind of node, or for an entry of a section.
pub fn lines(kind: &str) -> Vec<Line> {
    let (head, own): (&[Line], &[&[Line]]) = match kind {
        "layouts" => {
            return vec![
                Says("Draws", "{for}"),
                Says("Size", "{width} by {height}"),
                Heading("Used for"),
                Says("Tag", "{tag}"),
                Says("Hero", "{hero}"),
                ONLY_IF,
                Says("", "{only_named}"),
            ];
        }
        "feedback" => {
            return vec![
                Says("When", "{on}"),
                Says("Cue", "{cue}"),
                Says("To", "{who}"),
                Says("With tag", "{tag}"),
                ONLY_IF,
                Says("Holds play", "for {holds}"),
                Says("", "{only_named}"),
                Says("", "{adds}"),
            ];
        }
        "box" => (
            &[],
            &[&[
                Heading("Shape"),
                Says("Form", "{shape}"),
                Says("Corners", "{corners} and at the foot {corners_below}"),
                Says("Fill", "{color}"),
                With("color", "Fades", "to {fade} {gradient}"),
                Says("Border", "{border} {border_width} thick"),
                Says("Glow", "{glow} reaching {glow_size}"),
                Heading("Inside"),
                Says("Layers go", "{flow}"),
                With("flow", "Spacing", "{gap} apart, {align}"),
                Says("Padding", "{padding}"),
                Says("", "{clips} {scrolls}"),
            ]],
        ),
        "picture" => (
            &[Says("Shows", "{shows}")],
            &[&[
                Heading("Picture"),
                Says("File", "{image}"),
                Says("Fitted", "{fit}"),
                With("fit", "Slices", "{slice}"),
                Says("Or icon", "{icon}"),
                Says("Colour", "{color}"),
                Says("", "{flat} {figure}"),
            ]],
        ),
        "text" => (
            &[Says("Shows", "{text}")],
            &[&[
                Heading("Text"),
                Says("Font", "{font} {size}"),
                Says("Too long", "shrink to {least}"),
                Says("Colour", "{color}"),
                Says("Keywords", "{keyword} in {bold}"),
                Says("Across", "{align}"),
                Says("Down", "{align_down}"),
                Says("Outline", "{border}"),
                Says("Shadow", "{glow}"),
                Says("", "{one_line} {capitals} {italic}"),
            ]],
        ),
        "gauge" => (
            &[Says("Shows", "{value} out of {max}")],
            &[&[
                Heading("Bar"),
                Says("Fill", "{color} to {fade}"),
                Says("Behind", "{back}"),
                Says("Loss", "{glow}"),
                Says("Border", "{border}"),
                Says("Corners", "{corners}"),
            ]],
        ),
        "button" => (
            &[Says("Does", "{does}"), Says("Says", "{text}"), Says("Icon", "{icon}"), Says("Drawn by", "{layout}")],
            &[],
        ),
        "list" => (
            &[Says("Shows", "{of}"), Says("Each by", "{layout}")],
            &[&[
                Heading("Items"),
                Says("Placed", "{arrange} {align}"),
                Says("Spacing", "{gap} apart"),
                Says("Scale", "{size} down to {least}"),
            ]],
        ),
        "part" => (&[Says("Draws", "{layout}")], &[]),
        "particles" => (&[], &[PARTICLES, &[Slider("Life", "life", [50, 10_000])]]),
        "arrow" => (&[Says("Dots", "{color} {size}")], &[]),
        "room_view" => (&[], &[]),
        beat => return [TIMING, &beat_lines(beat)].concat(),
    };
    [&[Says("Name", "{name}")], head, PLACE, &own.concat(), MOTION].concat()
}

fn beat_lines(kind: &str) -> Vec<Line> {
    match kind {
        "motion" => {
            let way = [
                Heading("Motion"),
                Says("Moves", "{who} {way}"),
                Says("Toward", "{toward}"),
                With("toward", "Goes", "{share} of the way"),
            ];
            [&way, STANCE, &[Slider("Squash", "squash", [-80, 80])]].concat()
        }
        "burst" => [&[Says("At", "{on}")], PARTICLES].concat(),
        "overlay" => [&[Says("Shows", "{layout} at {on}"), Heading("It starts")], STANCE].concat(),
        "bolt" => vec![
            Says("Flies", "from {from} to {to}"),
            Says("Look", "{color} icon {icon}"),
            Slider("Size", "size", [1, 150]),
            Slider("Arc", "arc", [-300, 300]),
        ],
        "tone" => vec![
            Heading("Sound"),
            Says("Wave", "{wave}"),
            Slider("Pitch", "pitch", [20, 3000]),
            Says("Slides to", "{slides_to}"),
            Slider("Volume", "volume", [1, 100]),
            Slider("Swell", "swell", [0, 95]),
        ],
        "pose" => vec![Says("Has", "{who} play {clip}")],
        "sprite" => {
            vec![Says("Plays", "{animation} clip {clip}"), Says("At", "{on}"), Slider("Size", "size", [1, 800])]
        }
        "flash" => vec![Says("Lights", "{who} in {color}")],
        "shake" => vec![Slider("Reach", "reach", [1, 60])],
        "rising_number" => vec![Says("At", "{on}"), Says("Drawn by", "{layout}"), Slider("Rises", "rise", [-200, 200])],
        "sound" => vec![Says("Plays", "{sound}"), Slider("Volume", "volume", [1, 200])],
        _ => Vec::new(),
    }
}

/// The words of a sentence, each with the field that follows them, if one does.
pub fn pieces(sentence: &str) -> impl Iterator<Item = (&str, Option<&str>)> {
    sentence
        .split('}')
        .map(|piece| piece.split_once('{').map_or((piece.trim(), None), |(words, field)| (words.trim(), Some(field))))
}

impl Line {
    pub fn fields(self) -> Vec<&'static str> {
        match self {
            Heading(_) => Vec::new(),
            Says(_, sentence) | With(_, _, sentence) => pieces(sentence).filter_map(|(_, field)| field).collect(),
            Slider(_, field, _) => vec![field],
            Pins => super::pins::SIDES.into(),
        }
    }
}

#[cfg(test)]
mod tests {
    use roguewright_engine::Packages;
    use roguewright_engine::internal::declare::Family;
    use roguewright_engine::internal::document::Section;

    #[test]
    fn every_field_that_a_line_names_exists() {
        let packages = Packages::standard();
        let nodes = [Family::Layer, Family::Beat].into_iter().flat_map(|family| packages.nodes(family));
        for record in
            nodes.chain([Section::Layouts, Section::Feedback].map(|section| packages.section(section).unwrap()))
        {
            for field in super::lines(&record.id).into_iter().flat_map(super::Line::fields) {
                assert!(record.field(field).is_some(), "{} has no {field}", record.id);
            }
        }
    }
}
