//! Turning bytes into text.
//!
//! A file is UTF-8, unless its byte-order mark or the caller names another encoding. Nothing is guessed: what does not
//! decode is refused with its line, since a wrong guess would garble letters for good at the next save.

use std::fmt;
use std::str::FromStr;

use encoding_rs::DecoderResult;

/// An encoding that a user or a file can name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encoding(&'static encoding_rs::Encoding);

/// Where a file stops being text.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line} is not {encoding} text")]
pub struct NotText {
    pub line: usize,
    pub encoding: Encoding,
}

impl Encoding {
    pub const UTF_8: Self = Self(encoding_rs::UTF_8);

    /// The encodings that a user can name, each with what it is used for. The usual ones come first.
    pub const ALL: [(Self, &'static str); 24] = [
        (Self::UTF_8, "Unicode"),
        (Self(encoding_rs::WINDOWS_1252), "Western European"),
        (Self(encoding_rs::WINDOWS_1250), "Central European"),
        (Self(encoding_rs::WINDOWS_1251), "Cyrillic"),
        (Self(encoding_rs::WINDOWS_1253), "Greek"),
        (Self(encoding_rs::WINDOWS_1254), "Turkish"),
        (Self(encoding_rs::WINDOWS_1255), "Hebrew"),
        (Self(encoding_rs::WINDOWS_1256), "Arabic"),
        (Self(encoding_rs::WINDOWS_1257), "Baltic"),
        (Self(encoding_rs::WINDOWS_1258), "Vietnamese"),
        (Self(encoding_rs::WINDOWS_874), "Thai"),
        (Self(encoding_rs::SHIFT_JIS), "Japanese"),
        (Self(encoding_rs::GBK), "Simplified Chinese"),
        (Self(encoding_rs::BIG5), "Traditional Chinese"),
        (Self(encoding_rs::EUC_KR), "Korean"),
        (Self(encoding_rs::MACINTOSH), "Western, old Mac"),
        (Self(encoding_rs::ISO_8859_15), "Western, Unix"),
        (Self(encoding_rs::ISO_8859_2), "Central European, Unix"),
        (Self(encoding_rs::KOI8_R), "Russian, Unix"),
        (Self(encoding_rs::KOI8_U), "Ukrainian, Unix"),
        (Self(encoding_rs::IBM866), "Cyrillic, DOS"),
        (Self(encoding_rs::EUC_JP), "Japanese, Unix"),
        (Self(encoding_rs::UTF_16LE), "Unicode, Windows"),
        (Self(encoding_rs::UTF_16BE), "Unicode, old Mac"),
    ];

    pub fn name(self) -> &'static str {
        self.0.name()
    }

    /// What an XML declaration names. One that could be read byte by byte is not in UTF-16, whatever it says.
    pub(crate) fn declared(label: &str) -> Option<Self> {
        encoding_rs::Encoding::for_label_no_replacement(label.as_bytes()).map(|named| Self(named.output_encoding()))
    }

    /// A byte-order mark overrules this encoding. No text holds the character NUL.
    pub fn decode(self, bytes: &[u8]) -> Result<String, NotText> {
        let mut decoder = self.0.new_decoder();
        let room = decoder.max_utf8_buffer_length_without_replacement(bytes.len());
        let mut text = String::with_capacity(room.unwrap_or_default());
        let (result, _) = decoder.decode_to_string_without_replacement(bytes, &mut text, true);
        let readable = text.split('\0').next().unwrap_or_default();
        if result == DecoderResult::InputEmpty && readable.len() == text.len() {
            text.shrink_to_fit();
            return Ok(text);
        }
        let breaks = readable.matches(['\n', '\r']).count() - readable.matches("\r\n").count();
        Err(NotText { line: breaks + 1, encoding: Self(decoder.encoding()) })
    }

    /// The first lines that are not plain ASCII, with their numbers, as they would read in this encoding. What does
    /// not decode shows as `�`. If there is no such line, they are the first lines of all.
    pub fn preview(self, bytes: &[u8], most_lines: usize) -> Vec<(usize, String)> {
        const MOST_LETTERS: usize = 200;
        const LETTERS_BEFORE: usize = 24;
        let text = self.0.decode(bytes).0.replace("\r\n", "\n").replace('\0', "\u{fffd}");
        let shows_all = text.is_ascii();
        let lines = (1..).zip(text.split(['\n', '\r'])).filter(|(_, line)| shows_all || !line.is_ascii());
        let excerpt = |(number, line): (usize, &str)| {
            let line = line.trim();
            // Up to there, each byte is a letter.
            let start = line.find(|letter: char| !letter.is_ascii()).unwrap_or(0).saturating_sub(LETTERS_BEFORE);
            let cut = (start > 0).then_some('…');
            (number, cut.into_iter().chain(line[start..].chars().take(MOST_LETTERS)).collect())
        };
        lines.take(most_lines).map(excerpt).collect()
    }
}

impl fmt::Display for Encoding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl FromStr for Encoding {
    type Err = String;

    /// The web's other names for these encodings are taken too, such as `latin1` and `cp1251`.
    fn from_str(label: &str) -> Result<Self, String> {
        let named = encoding_rs::Encoding::for_label(label.as_bytes()).map(Self);
        named
            .filter(|named| Self::ALL.iter().any(|(known, _)| known == named))
            .ok_or_else(|| format!("it should be one of {}", Self::ALL.map(|(encoding, _)| encoding.name()).join(", ")))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn named(label: &str) -> Encoding {
        label.parse().unwrap()
    }

    #[test]
    fn a_byte_order_mark_names_the_encoding_whatever_the_caller_says() {
        let utf16 = |bytes: fn(u16) -> [u8; 2]| "\u{feff}Café".encode_utf16().flat_map(bytes).collect::<Vec<_>>();
        for bytes in ["\u{feff}Café".into(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)] {
            assert_eq!(Encoding::UTF_8.decode(&bytes).unwrap(), "Café");
            assert_eq!(named("cp1251").decode(&bytes).unwrap(), "Café");
        }
    }

    #[test]
    fn what_does_not_decode_is_refused_with_its_line() {
        let line = |bytes: &[u8]| Encoding::UTF_8.decode(bytes).unwrap_err().line;
        assert_eq!(line(b"caf\xc3\xa9\r\n\r\ncaf\xe9\r\n"), 3);
        assert_eq!(line(b"a\rb\rc\r\xd3\xe4\xe0\xf0"), 4);
        assert_eq!(line(b"a\nhalf a letter \xc3"), 2);
        assert_eq!(line(b"i\0d\0\n\0"), 1, "UTF-16 with no mark");
        assert_eq!(named("shift_jis").decode(b"a\n\x82").unwrap_err().to_string(), "line 2 is not Shift_JIS text");
    }

    #[test]
    fn a_preview_shows_the_lines_that_tell_encodings_apart() {
        let bytes = b"id,name\r\nstrike,\xd3\xe4\xe0\xf0\r\njab,Jab";
        assert_eq!(named("windows-1251").preview(bytes, 5), [(2, "strike,Удар".into())]);
        assert_eq!(named("latin1").preview(bytes, 5), [(2, "strike,Óäàð".into())]);
    }
}
