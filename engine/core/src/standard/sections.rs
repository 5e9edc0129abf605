//! The root of a document: the game's settings, and the record of each section's entries.
//!
//! An entry's record is joined from several structs of [`content`]: what all entries have, what is particular to the
//! section, and the parts that it shares with some others.

use std::sync::Arc;

use schemars::JsonSchema;

use crate::content;
use crate::content::{Behavior, Body, Identity, Odds, Presentation, Ware};
use crate::declare::{DeclarationError, Field, Prominence, Record, Shape, Target, reflect};
use crate::document::Section;

type Result<T> = std::result::Result<T, DeclarationError>;
/// Reflects one struct.
type Part = fn() -> Result<Record>;

fn record_of(section: Section) -> Result<Record> {
    match section {
        Section::Heroes => fighter::<content::HeroEntry>(),
        Section::Cards => ware::<content::CardEntry>(),
        Section::Statuses => with_rules::<content::StatusEntry>(),
        Section::Enemies => fighter::<content::EnemyEntry>(),
        Section::Mutations => weighted::<content::MutationEntry>(),
        Section::Relics => ware::<content::RelicEntry>(),
        Section::Items => ware::<content::ItemEntry>(),
        Section::Procedures => plain::<content::ProcedureEntry>(),
        Section::Encounters => weighted::<content::EncounterEntry>(),
        Section::Events => entry::<content::EventEntry>(&[], &[reflect::<Odds>]),
        Section::Rewards => plain::<content::RewardEntry>(),
        Section::Shops => plain::<content::ShopEntry>(),
        Section::Workbenches => plain::<content::WorkbenchEntry>(),
        Section::Pools => plain::<content::PoolEntry>(),
        Section::Rooms => with_rules::<content::RoomEntry>(),
        Section::Tiles => plain::<content::TileEntry>(),
        Section::Weapons => ware::<content::WeaponEntry>(),
        Section::Projectiles => plain::<content::ProjectileEntry>(),
        Section::DropTables => plain::<content::DropTableEntry>(),
        Section::Acts => with_rules::<content::ActEntry>(),
        Section::MapRules => entry::<content::MapRuleEntry>(&[], &[reflect::<content::DungeonRules>]),
        Section::Places => plain::<content::PlaceEntry>(),
        Section::RunModifiers => with_rules::<content::RunModifierEntry>(),
        Section::Progression => plain::<content::UnlockEntry>(),
        Section::Tutorials => plain::<content::TutorialEntry>(),
        Section::Resources => plain::<content::ResourceEntry>(),
        Section::Piles => plain::<content::PileEntry>(),
        Section::Tags => plain::<content::TagEntry>(),
        Section::Variables => plain::<content::VariableEntry>(),
        Section::Constants => plain::<content::ConstantEntry>(),
        Section::Layouts => unseen::<content::skin::LayoutEntry>(),
        Section::Feedback => unseen::<content::skin::FeedbackEntry>(),
        Section::Animations => unseen::<content::skin::AnimationEntry>(),
        Section::Styles => unseen::<content::skin::StyleEntry>(),
        Section::TileSheets => unseen::<content::skin::TileSheetEntry>(),
        Section::Views => unseen::<content::skin::ViewEntry>(),
        Section::Languages => unseen::<content::LanguageEntry>(),
        Section::Targets => unseen::<content::TargetEntry>(),
        Section::Scenarios => {
            entry::<content::ScenarioEntry>(&[], &[reflect::<content::EncounterEntry>, reflect::<content::Script>])
        }
    }
}

/// The record of `T`, with the fields of other parts before and after its own.
fn entry<T: JsonSchema>(before: &[Part], after: &[Part]) -> Result<Record> {
    let parts = [&[reflect::<Identity> as Part], before, &[reflect::<T>], after, &[reflect::<Presentation>]].concat();
    merged(&parts, 1 + before.len())
}

/// An entry that has only an identity and a look besides its own fields.
fn plain<T: JsonSchema>() -> Result<Record> {
    entry::<T>(&[], &[])
}

/// An entry that players never meet as a thing, and which so has no look.
fn unseen<T: JsonSchema>() -> Result<Record> {
    let mut record = plain::<T>()?;
    record.fields.retain(|field| !matches!(&*field.name, "look" | "grammar"));
    Ok(record)
}

/// An entry that has rules.
fn with_rules<T: JsonSchema>() -> Result<Record> {
    entry::<T>(&[], &[reflect::<Behavior>])
}

/// An entry that has a body and rules.
fn fighter<T: JsonSchema>() -> Result<Record> {
    entry::<T>(&[reflect::<Body>], &[reflect::<Behavior>])
}

/// An entry that has rules, and is drawn at random by its weight.
fn weighted<T: JsonSchema>() -> Result<Record> {
    entry::<T>(&[], &[reflect::<Behavior>, reflect::<Odds>])
}

/// An entry that pools hold and shops sell.
fn ware<T: JsonSchema>() -> Result<Record> {
    entry::<T>(&[], &[reflect::<Ware>, reflect::<Behavior>, reflect::<Odds>])
}

/// The record at `main`, with the fields of all the parts.
pub(super) fn merged(parts: &[Part], main: usize) -> Result<Record> {
    let mut parts = parts.iter().map(|part| part()).collect::<Result<Vec<_>>>()?;
    let fields = parts.iter().flat_map(|part| part.fields.clone()).collect();
    Ok(Record { fields, ..parts.swap_remove(main) })
}

/// The record of a whole document.
pub(super) fn root() -> Result<Record> {
    let mut root = reflect::<content::Settings>()?;
    for section in Section::ALL {
        let record = Record { id: section.id().into(), section: Some(section), ..record_of(section)? };
        let record = Arc::new(with_variants(section, with_tags(section, record)));
        root.fields.push(Arc::new(Field {
            // Tests and targets are for the designer alone.
            private: matches!(section, Section::Scenarios | Section::Targets),
            help: record.help.clone(),
            default: Some(crate::document::Json::empty_object()),
            ..Field::new(section.id(), &record.plural, Shape::Section(record.clone()))
        }));
    }
    Ok(root)
}

/// Lets an entry that has no rules of its own be tagged too.
fn with_tags(section: Section, mut record: Record) -> Record {
    if record.field("tags").is_none() && section != Section::Tags && section.is_compiled() {
        let tag = Shape::Reference(Target { section: Section::Tags, role: None });
        record.fields.push(Arc::new(Field {
            help: "Words that rules can ask about, and that the studio finds it by.".into(),
            default: Some(crate::document::Json::array([])),
            prominence: Prominence::Rare,
            ..Field::new("tags", "Tags", Shape::List(Arc::new(tag)))
        }));
    }
    record
}

/// Lets an entry that takes part in play extend another, and a card have an upgrade.
fn with_variants(section: Section, mut record: Record) -> Record {
    let optional =
        |name, label, help: &str, shape| Field { help: help.into(), optional: true, ..Field::new(name, label, shape) };
    if record.field("rules").is_some() {
        let help = "It is the same as that entry, apart from what you change here.";
        let base = optional("extends", "Based on", help, Shape::Reference(Target { section, role: None }));
        record.fields.push(Arc::new(Field { prominence: Prominence::Rare, private: true, ..base }));
    }
    if section == Section::Cards {
        let upgrade = optional("upgrade", "Upgrade", "The fields that differ once it is upgraded.", Shape::Upgrade);
        record.fields.push(Arc::new(Field { prominence: Prominence::Managed, ..upgrade }));
    }
    record
}
