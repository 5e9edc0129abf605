//! Format names, versions, and bringing older files up to date.

use super::{Json, Path, ReadError, locate};

/// A kind of file that the engine reads and writes.
pub struct Format {
    /// The value of the file's `format` field.
    pub name: &'static str,
    /// What a designer calls such a file.
    pub noun: &'static str,
    /// The version that this engine writes.
    pub version: i64,
}

pub const GAME: Format = Format { name: "roguewright", noun: "game", version: 2 };

/// Turns a file of one version into one of the next.
pub type Migration = fn(Json) -> Json;

impl Format {
    /// The fields that every file of this format starts with.
    pub fn header(&self) -> Json {
        Json::object([("format", self.name.into()), ("version", self.version.into())])
    }

    /// Parses `text`, and brings it to the current version. There is a migration from each earlier version, in order.
    pub fn read(&self, text: &str, migrations: &[Migration]) -> Result<Json, ReadError> {
        debug_assert_eq!(migrations.len() as i64, self.version - 1, "each version needs a migration to it");
        let root = super::parse(text)?;
        let refuse = |code, field: &str, message: String| {
            let path = Path::default().join(field);
            let offset = locate(text, &[&path]).pop().flatten().map_or(0, |range| range.start);
            Err(ReadError::new(code, message, path, text, offset))
        };
        let (noun, current) = (self.noun, self.version);
        if root.text("format") != Some(self.name) {
            let message = format!("This is not a Roguewright {noun}: its “format” should be “{}”.", self.name);
            return refuse("wrong_format", "format", message);
        }
        match root.get("version").and_then(Json::as_number).and_then(|version| version.as_whole()) {
            Some(version) if version == current => Ok(root),
            Some(version) if version > current => {
                let message = format!(
                    "This {noun} has format version {version}, but this Roguewright reads up to version {current}. \
                     Open it with a newer Roguewright."
                );
                refuse("newer_version", "version", message)
            }
            Some(version) if version >= 1 => {
                let migrated = migrations.iter().skip(version as usize - 1).fold(root, |root, step| step(root));
                Ok(migrated.with("version", current.into()))
            }
            _ => {
                let found = root.get("version").unwrap_or(&Json::Null).describe();
                let message = format!("“version” should be a whole number from 1 up, but there is {found}.");
                refuse("bad_version", "version", message)
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_climbs_only_the_steps_above_its_version() {
        let format = Format { name: "test", noun: "test", version: 3 };
        let migrations: [Migration; 2] =
            [|root| root.with("second", true.into()), |root| root.with("third", true.into())];
        let climbed =
            |version| format.read(&format!(r#"{{"format": "test", "version": {version}}}"#), &migrations).unwrap();
        assert_eq!(climbed(1).to_string(), r#"{ "format": "test", "version": 3, "second": true, "third": true }"#);
        assert_eq!(climbed(2).to_string(), r#"{ "format": "test", "version": 3, "third": true }"#);
        assert_eq!(climbed(3), format.header());
    }
}
