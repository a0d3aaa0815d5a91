//! `spellwright show`.

mod listing;
mod view;

pub(super) use listing::inert;

use std::path::PathBuf;

use spellwright_schema::{Index, Kind, Spell};

use crate::failure::{Failure, Outcome};
use crate::input::ReaderArgs;
use crate::terminal::{self, Out, plain};

/// Print records, with inheritance resolved
#[derive(clap::Args)]
#[command(after_help = "Examples:
  spellwright show pack mobile lich
  spellwright show my-shard/data spell --json
  spellwright show spells.xlsx spell --class wizard --level 3 --csv > third.csv")]
pub(crate) struct Args {
    /// A pack, a project, or legacy files
    input: PathBuf,
    #[arg(help = kinds_help())]
    kind: Kind,
    /// One record's id or original header; a spell may be `system:key` [default: list them all]
    id: Option<String>,
    /// How to print
    #[arg(long, value_enum, default_value_t, group = "form")]
    format: Format,
    /// The same as --format json
    #[arg(long, group = "form")]
    json: bool,
    /// The same as --format csv
    #[arg(long, group = "form")]
    csv: bool,
    #[command(flatten)]
    filter: Filter,
    #[command(flatten)]
    reader: ReaderArgs,
}

fn kinds_help() -> String {
    let names: Vec<_> = Kind::ALL.iter().map(|kind| kind.name()).collect();
    format!("The kind of record: {}", names.join(", "))
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum Format {
    #[default]
    Text,
    Json,
    Csv,
}

#[derive(clap::Args, Default, PartialEq)]
#[command(next_help_heading = "Spell filters (each may be repeated, or list several with commas)")]
struct Filter {
    /// Spells of this class
    #[arg(long, value_delimiter = ',')]
    class: Vec<String>,
    /// Spells of this level or circle; with --class, of this level for that class
    #[arg(long, visible_alias = "circle", value_delimiter = ',')]
    level: Vec<i32>,
    /// Spells of this school
    #[arg(long, value_delimiter = ',')]
    school: Vec<String>,
}

impl Filter {
    fn admits(&self, spell: &Spell) -> bool {
        let among = |wanted: &[String], name: &str| {
            wanted.iter().any(|one| one.trim().to_lowercase() == name.to_lowercase())
        };
        let own_level = spell.level.or(spell.circle.map(i32::from));
        let at_level = |level: Option<i32>| {
            self.level.is_empty() || level.is_some_and(|level| self.level.contains(&level))
        };
        let level_for = |class: &str| {
            spell
                .levels
                .iter()
                .find(|(name, _)| name.eq_ignore_ascii_case(class))
                .map(|(_, level)| *level)
        };
        let mut classes = spell
            .classes
            .iter()
            .chain(spell.levels.keys())
            .filter(|class| among(&self.class, class));
        let in_class_at_level = if self.class.is_empty() {
            at_level(own_level)
        } else {
            classes.any(|class| at_level(level_for(class).or(own_level)))
        };
        in_class_at_level
            && (self.school.is_empty()
                || spell.school.as_ref().is_some_and(|school| among(&self.school, school)))
    }
}

pub(super) fn run(args: Args, out: Out<'_>) -> Outcome {
    if args.kind != Kind::Spell && args.filter != Filter::default() {
        return Err(Failure::new("--class, --level and --school filter spells only"));
    }
    let (reading, status) = args.reader.read_sound(&args.input)?;
    let pack = &reading.pack;
    let index = Index::new(pack);
    let chosen = args.id.as_ref().map(|id| index.find_position(args.kind, id)).transpose()?;
    let in_system =
        |spell: &Spell| args.reader.system().is_none_or(|system| spell.system == system);
    let wanted = |position: usize| match (chosen, args.kind) {
        (Some(chosen), _) => position == chosen,
        (None, Kind::Spell) => {
            in_system(&pack.spells[position]) && args.filter.admits(&pack.spells[position])
        }
        _ => true,
    };
    let resolved = pack.resolved(args.kind).into_iter().zip(pack.records(args.kind)).enumerate();
    let records: Vec<_> =
        resolved.filter(|(position, _)| wanted(*position)).map(|(_, record)| record).collect();

    let format =
        [(args.json, Format::Json), (args.csv, Format::Csv)].into_iter().find(|(asked, _)| *asked);
    let format = format.map_or(args.format, |(_, format)| format);
    if let (Format::Text, Some(_), [(value, record)]) = (format, chosen, records.as_slice()) {
        let origin = record.origin();
        let source = format!("{} [{}]", origin.file, origin.section).replace('\n', " ");
        let mut comments = origin.comments.clone();
        comments.follow_entries(&record.to_value(), value);
        write!(out, "# {}\n{}", plain(&source), plain(&value.to_commented_toml(&comments)))?;
        return Ok(status);
    }
    let views: Vec<_> =
        records.into_iter().map(|(value, record)| view::of(value, record, &index)).collect();
    match (format, chosen) {
        (Format::Json, Some(_)) => terminal::json(out, &views.first())?,
        (Format::Json, None) => terminal::json(out, &views)?,
        (Format::Csv, _) => listing::csv(&views, chosen.is_some(), out)?,
        (Format::Text, _) if views.is_empty() => {
            terminal::say(format_args!("There is no such {}.", args.kind))
        }
        (Format::Text, _) => listing::text(args.kind, &views, out)?,
    }
    Ok(status)
}
