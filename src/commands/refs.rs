//! `spellwright refs`.

use std::path::PathBuf;

use serde::Serialize;
use spellwright_schema::internal::did_you_mean;
use spellwright_schema::{Index, Kind, Record, Relation, TracedUse, trace_uses};

use crate::failure::{Failure, Outcome};
use crate::input::ReaderArgs;
use crate::terminal::{self, BOLD, Out, plain};

/// Say what drops, sells, crafts, spawns, wears or inherits a record
#[derive(clap::Args)]
#[command(after_help = "Examples:
  spellwright refs my-shard/data 0x13ff
  spellwright refs pack lich --kind mobile --json")]
pub(crate) struct Args {
    /// A pack, a project, or legacy files
    input: PathBuf,
    /// The record's id or original header
    id: String,
    /// Its kind, as `show` names them [default: every kind that has such a record]
    #[arg(long)]
    kind: Option<Kind>,
    /// Print the uses as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    reader: ReaderArgs,
}

#[derive(Serialize)]
struct JsonRecord<'a> {
    kind: &'static str,
    id: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    system: Option<&'a str>,
}

#[derive(Serialize)]
struct JsonSource<'a> {
    file: &'a str,
    section: &'a str,
}

#[derive(Serialize)]
struct JsonUse<'a> {
    #[serde(flatten)]
    user: JsonRecord<'a>,
    relation: Relation,
    target: JsonRecord<'a>,
    field: &'a str,
    inherited: bool,
    via: Vec<JsonRecord<'a>>,
    source: JsonSource<'a>,
}

impl<'a> From<&'a dyn Record> for JsonRecord<'a> {
    fn from(record: &'a dyn Record) -> Self {
        Self { kind: record.kind().name(), id: record.id(), system: record.system() }
    }
}

impl<'a> JsonUse<'a> {
    fn new(target: &'a dyn Record, found: &'a TracedUse<'a>) -> Self {
        let origin = found.user.origin();
        Self {
            user: found.user.into(),
            relation: found.relation,
            target: target.into(),
            field: &found.path,
            inherited: found.is_inherited,
            via: found.via.iter().map(|&record| record.into()).collect(),
            source: JsonSource { file: &origin.file, section: &origin.section },
        }
    }
}

pub(super) fn run(args: Args, out: Out<'_>) -> Outcome {
    let (reading, status) = args.reader.read_sound(&args.input)?;
    let index = Index::new(&reading.pack);
    let traced: Vec<_> = find(&index, args.kind, &args.id)?
        .into_iter()
        .map(|(target, position)| (target, trace_uses(&index, target.kind(), position)))
        .collect();
    if args.json {
        let uses = traced
            .iter()
            .flat_map(|(target, uses)| uses.iter().map(|it| JsonUse::new(*target, it)));
        terminal::json(out, &uses.collect::<Vec<_>>())?;
        return Ok(status);
    }
    for (position, (target, uses)) in traced.iter().enumerate() {
        let gap = if position == 0 { "" } else { "\n" };
        if uses.is_empty() {
            writeln!(out, "{gap}Nothing uses {}.", plain(&label(*target)))?;
        } else {
            writeln!(out, "{gap}{BOLD}{}{BOLD:#} is used by:", plain(&label(*target)))?;
            terminal::table(
                out,
                &["record", "use", "field", "via"],
                &uses.iter().map(row).collect::<Vec<_>>(),
            )?;
        }
    }
    Ok(status)
}

/// The records that a name means, each with its position. An exact id goes before a looser match.
fn find<'a>(
    index: &Index<'a>,
    kind: Option<Kind>,
    name: &str,
) -> Result<Vec<(&'a dyn Record, usize)>, Failure> {
    let located = |kind, position| Some((index.pack().record(kind, position)?, position));
    if let Some(kind) = kind {
        return Ok(located(kind, index.find_position(kind, name)?).into_iter().collect());
    }
    let (mut exact, mut loose) = (Vec::new(), Vec::new());
    for &kind in Kind::ALL {
        match (index.position(kind, None, name), index.find_position(kind, name)) {
            (Some(_), position) => exact.extend(located(kind, position?)),
            (None, Ok(position)) => loose.extend(located(kind, position)),
            (None, Err(_)) => {}
        }
    }
    [exact, loose].into_iter().find(|found| !found.is_empty()).ok_or_else(|| {
        let hint = did_you_mean(name, index.pack().all_records().into_iter().map(Record::id));
        let hint = hint.map(|hint| format!("; {hint}")).unwrap_or_default();
        Failure::new(format_args!("there is no record `{name}`{hint}"))
    })
}

/// `mobile lich`; for a numbered record, with its name.
fn label(record: &dyn Record) -> String {
    let is_numbered = record.id().parse::<u32>().is_ok();
    let name = is_numbered.then(|| Some(format!(" {}", record.to_value().get("name")?))).flatten();
    format!("{} {}{}", record.kind(), record.id(), name.unwrap_or_default())
}

fn row(found: &TracedUse<'_>) -> Vec<String> {
    let inherited = if found.is_inherited { " (inherited)" } else { "" };
    let via: Vec<_> = found.via.iter().map(|&record| label(record)).collect();
    vec![
        label(found.user),
        found.relation.to_string(),
        format!("{}{inherited}", found.path),
        via.join(" → "),
    ]
}
