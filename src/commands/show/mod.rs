//! `spellwright show`.

mod csv;
mod listing;

pub(super) use csv::inert;

use std::io;
use std::path::PathBuf;

use spellwright_schema::{Index, Kind, Query, Selection, SpellFilter, Value};

use crate::failure::{Failure, Outcome};
use crate::input::ReaderArgs;
use crate::terminal::{self, Out, plain};

/// Print records, with inheritance resolved
#[derive(clap::Args)]
#[command(after_help = "Examples:
  spellwright show pack mobile lich
  spellwright show my-shard/data spell --json
  spellwright show pack mobile --where 'hits > lich.hits' --fields id,hits --sort -hits
  spellwright show pack item --where 'has(name, \"sword\")' --fields buy_price --patch > prices.toml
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
    /// Print a layer that sets the same values again, to edit and lay over the input
    #[arg(long, group = "form")]
    patch: bool,
    /// Only the records for which this is true, such as 'hits > 100 and has(name, "orc")'
    #[arg(long = "where", value_name = "FORMULA", allow_hyphen_values = true)]
    filter: Option<String>,
    /// Only these fields, such as id,hits,skills.magery
    #[arg(long, value_name = "FIELD,…", value_delimiter = ',')]
    fields: Vec<String>,
    /// Sort by these fields; -FIELD puts the greatest first
    #[arg(long, value_name = "FIELD,…", value_delimiter = ',', allow_hyphen_values = true)]
    sort: Vec<String>,
    #[command(flatten)]
    spells: SpellArgs,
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
pub(super) struct SpellArgs {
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

impl SpellArgs {
    pub(super) fn filter(&self, reader: &ReaderArgs) -> SpellFilter {
        let mut filter = SpellFilter::default();
        filter.system = reader.system().map(Into::into);
        filter.classes.clone_from(&self.class);
        filter.levels.clone_from(&self.level);
        filter.schools.clone_from(&self.school);
        filter
    }
}

impl Args {
    fn format(&self) -> Format {
        let flags = [(self.json, Format::Json), (self.csv, Format::Csv)];
        flags.into_iter().find(|(asked, _)| *asked).map_or(self.format, |(_, format)| format)
    }

    fn query(&self) -> Query {
        let mut query = Query::default();
        (query.id, query.filter) = (self.id.clone(), self.filter.clone());
        (query.fields, query.sort) = (self.fields.clone(), self.sort.clone());
        query.spells = self.spells.filter(&self.reader);
        query
    }
}

pub(super) fn run(args: Args, out: Out<'_>) -> Outcome {
    if args.kind != Kind::Spell && args.spells != SpellArgs::default() {
        return Err(Failure::new("--class, --level and --school filter spells only"));
    }
    let (reading, status) = args.reader.read_sound(&args.input)?;
    let index = Index::new(&reading.pack);
    let selection = args.query().select(&index, args.kind)?;
    let is_whole_record = args.id.is_some() && args.fields.is_empty();
    match (args.format(), selection.records.as_slice()) {
        (Format::Json, _) if args.id.is_some() => terminal::json(out, &objects(selection).first())?,
        (Format::Json, _) => terminal::json(out, &objects(selection))?,
        (Format::Csv, [only]) if is_whole_record && args.kind == Kind::Table => {
            csv::grid(&only.view, out)?
        }
        (Format::Csv, _) => csv::records(&selection, out)?,
        (Format::Text, []) => terminal::say(format_args!("There is no such {}.", args.kind)),
        (Format::Text, _) if args.patch => write!(out, "{}", selection.to_patch(&index))?,
        (Format::Text, [only]) if is_whole_record => {
            whole_record(&index, args.kind, only.position, out)?
        }
        (Format::Text, _) => listing::text(&selection, out)?,
    }
    Ok(status)
}

/// Each record's view, or of that only the fields asked for, under the names that they were asked by.
fn objects(selection: Selection<'_>) -> Vec<Value> {
    let Selection { records, fields, .. } = selection;
    let object = |view: Value| {
        let set = fields
            .iter()
            .filter_map(|field| Some((field.to_string().into(), field.value_in(&view)?)));
        if fields.is_empty() { view } else { Value::Table(set.collect()) }
    };
    records.into_iter().map(|record| object(record.view)).collect()
}

/// One record as TOML, with its comments.
fn whole_record(index: &Index<'_>, kind: Kind, position: usize, out: Out<'_>) -> io::Result<()> {
    let resolved = index.pack().resolved(kind);
    let Some((record, value)) = index.pack().record(kind, position).zip(resolved.get(position))
    else {
        return Ok(());
    };
    let origin = record.origin();
    let source = format!("{} [{}]", origin.file, origin.section).replace('\n', " ");
    let mut comments = origin.comments.clone();
    comments.follow_entries(&record.to_value(), value);
    write!(out, "# {}\n{}", plain(&source), plain(&value.to_commented_toml(&comments)))
}
