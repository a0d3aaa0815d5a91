//! `spellwright schema`.

use std::path::PathBuf;

use indexmap::IndexMap;
use spellwright_convert::Project;
use spellwright_schema::internal::{OutputKind, json_schema_of};
use spellwright_schema::{OutputFile, json_schemas};

use crate::failure::{Failure, Outcome, Status};
use crate::folder::Output;
use crate::terminal::{self, GOOD, Out, counted};

/// Print or write the JSON Schemas and Lua definitions that editors use
#[derive(clap::Args)]
#[command(after_help = "Examples:
  spellwright schema -o schemas
  spellwright schema spell > spell.schema.json")]
pub(crate) struct Args {
    /// One of them, such as spell, mobile, pack, project, scenario or lua [default: all]
    name: Option<String>,
    /// The folder to write [default: print them; all the schemas as one object, by name]
    #[arg(short, long, value_name = "DIR")]
    output: Option<PathBuf>,
    /// Replace files that were edited since Spellwright wrote them
    #[arg(long, requires = "output")]
    force: bool,
}

fn name_of(file: &OutputFile) -> &str {
    file.path.strip_suffix(".schema.json").unwrap_or("lua")
}

pub(super) fn run(args: Args, out: Out<'_>) -> Outcome {
    let mut files = json_schemas(|_| true);
    files.push(json_schema_of::<Project>("project"));
    files.extend(spellwright_runtime::editor_files());
    if let Some(name) = &args.name {
        let names = files.iter().map(name_of).collect::<Vec<_>>().join(", ");
        files.retain(|file| name_of(file).trim_end_matches('s') == name.trim_end_matches('s'));
        if files.is_empty() {
            return Err(Failure::new(format!(
                "there is no schema `{name}`; the names are {names}"
            )));
        }
    }
    match (&args.output, &args.name) {
        (Some(output), _) => {
            Output::new(output, OutputKind::Schemas, &files).force(args.force).write()?;
            writeln!(
                out,
                "{GOOD}Wrote{GOOD:#} {} to {}",
                counted(files.len(), "file"),
                output.display()
            )?;
        }
        (None, Some(_)) => files.iter().try_for_each(|file| out.write_all(&file.bytes))?,
        (None, None) => {
            let parsed = files.iter().filter_map(|file| {
                Some((name_of(file), serde_json::from_slice(&file.bytes).ok()?))
            });
            terminal::json(out, &parsed.collect::<IndexMap<_, serde_json::Value>>())?;
        }
    }
    Ok(Status::Done)
}
