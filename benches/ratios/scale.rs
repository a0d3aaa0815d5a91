//! Ten times the input may take at most twelve times the time and the memory.

use std::ffi::OsStr;
use std::fs;
use std::io::Write;
use std::path::Path;

use calamine::{Reader, Xlsx, open_workbook};
use spellwright_schema::Files;
use spellwright_schema::internal::name_below;
use walkdir::WalkDir;

use crate::bench::{Bench, Cost, Outcome, Target, corpus, cost, spellwright, succeed};

const COMMANDS: [&str; 7] = ["convert", "check", "diff", "docs", "merge", "refs", "show --where"];

const LARGER_SHARD: &str = "a shard ten times the size";

/// What `refs` and `show --where` are asked about an input.
struct Questions {
    id: &'static str,
    kind: &'static str,
    filter: &'static str,
    /// A layer that MINE has over the input, so that `merge` has changes to carry.
    patch: &'static str,
}

const OF_SHARD: Questions = Questions {
    id: "black_pearl",
    kind: "item",
    filter: "weight > 5 and has(name, 'sword')",
    patch: "[[item]]\nid = 'base_item'\nweight = 3\n",
};

const OF_SPELL_LIST: Questions = Questions {
    id: "fireball_0",
    kind: "spell",
    filter: "level > 2 and has(name, 'fire')",
    patch: "[[spell]]\nkey = 'fireball_0'\nlevel = 9\n",
};

/// Writes an input to a folder, so many times over.
type Writer<'a> = &'a dyn Fn(&Path, usize) -> Outcome;

/// A DFN file in which every header, and every GET's targets, are those of one copy.
fn renamed(text: &str, copy: usize) -> String {
    let rename = |line: &str| {
        let code = line.split("//").next().unwrap_or_default().trim();
        match (code.strip_suffix(']').filter(|_| code.starts_with('[')), code.split_once('=')) {
            _ if copy == 0 => line.to_owned(),
            (Some(header), _) => format!("{header}_{copy}]"),
            (_, Some((tag, targets))) if tag.to_lowercase().starts_with("get") => {
                let own = targets.split_whitespace().map(|target| format!("{target}_{copy}"));
                format!("{tag}={}", own.collect::<Vec<_>>().join(" "))
            }
            _ => line.to_owned(),
        }
    };
    text.lines().map(|line| rename(line) + "\n").collect()
}

/// Writes the stock shard with `copies` of its NPCs and items: each in files of their own, or
/// every item in one file.
pub(crate) fn generate(stock: &Path, to: &Path, copies: usize, one_file: bool) -> Outcome {
    for entry in WalkDir::new(stock).sort_by_file_name() {
        let entry = entry?;
        let name = name_below(stock, entry.path());
        if !entry.file_type().is_file() || name.starts_with("expected/") {
            continue;
        }
        let text = &Files::default().read(entry.path(), &name)?.text;
        let items = name.split_once("dfndata/items/").map(|(above, _)| above);
        let is_copied = items.is_some() || (!one_file && name.contains("dfndata/npc/"));
        for copy in 0..if is_copied { copies } else { 1 } {
            let path = to.join(match items.filter(|_| one_file) {
                Some(above) => format!("{above}dfndata/items/all.dfn"),
                None if copy == 0 => name.clone(),
                None => name.replace(".dfn", &format!("_{copy}.dfn")),
            });
            fs::create_dir_all(path.parent().unwrap_or(to))?;
            let mut file = fs::OpenOptions::new().create(true).append(true).open(path)?;
            file.write_all(renamed(text, copy).as_bytes())?;
        }
    }
    Ok(())
}

/// Writes the spells of the Pathfinder workbook as a CSV file, each under `copies` names.
fn spell_list(to: &Path, copies: usize) -> Outcome {
    let mut book: Xlsx<_> = open_workbook(corpus("tabletop/pathfinder_spells.xlsx")?)?;
    let sheet = book.worksheet_range_at(0).ok_or("no sheet")??;
    fs::create_dir(to)?;
    let mut list = csv::Writer::from_path(to.join("spells.csv"))?;
    list.write_record(sheet.headers().ok_or("no header")?)?;
    for (copy, row) in (0..copies).flat_map(|copy| sheet.rows().skip(1).map(move |row| (copy, row)))
    {
        let mut cells: Vec<_> = row.iter().map(ToString::to_string).collect();
        cells[0] += &format!(" {copy}");
        list.write_record(cells)?;
    }
    Ok(list.flush()?)
}

fn costs(shard: &Path, questions: &Questions) -> Outcome<Vec<Cost>> {
    let [pack, site, patch, mine, merged] =
        ["pack", "site", "toml", "mine", "merged"].map(|name| shard.with_extension(name));
    fs::write(&patch, questions.patch)?;
    succeed(&mut spellwright(&[&"convert", &shard, &patch, &"-o", &mine]))?;
    let Questions { id, kind, filter, .. } = questions;
    let one = |command: &&str| {
        let (arguments, output): (&[&dyn AsRef<OsStr>], _) = match *command {
            "convert" => (&[command, &shard, &"-o", &pack], Some(&pack)),
            "docs" => (&[command, &pack, &"-o", &site], Some(&site)),
            "diff" => (&[command, &shard, &pack], None),
            "merge" => (&[command, &shard, &mine, &shard, &"-o", &merged], Some(&merged)),
            "refs" => (&[command, &shard, id], None),
            "show --where" => (&[&"show", &shard, kind, &"--where", filter], None),
            _ => (&[command, &shard], None),
        };
        cost(3, &mut spellwright(arguments), || drop(output.map(fs::remove_dir_all)))
    };
    COMMANDS.iter().map(one).collect()
}

pub(crate) fn run(bench: &mut Bench) -> Outcome {
    let stock = corpus("uox3/current")?;
    let shapes: [(&str, Writer<'_>, Questions); 3] = [
        (LARGER_SHARD, &|to, copies| generate(&stock, to, copies, false), OF_SHARD),
        ("one file ten times as long", &|to, copies| generate(&stock, to, copies, true), OF_SHARD),
        ("a spell list ten times as long", &spell_list, OF_SPELL_LIST),
    ];
    for (shape, write, questions) in shapes {
        let folder = tempfile::tempdir()?;
        let [small, large] = [1, 10].map(|copies| {
            let input = folder.path().join(format!("times{copies}"));
            write(&input, copies)?;
            costs(&input, &questions)
        });
        for (command, (small, large)) in COMMANDS.iter().zip(small?.into_iter().zip(large?)) {
            if shape == LARGER_SHARD {
                let label = format!("{command}, the stock shard");
                bench.report(&label, small.seconds, "s", Target::AtMost(1.0));
            }
            let ratios = [
                ("time", large.seconds / small.seconds),
                ("memory", large.megabytes / small.megabytes),
            ];
            for (what, ratio) in ratios {
                let label = format!("{command}, {shape}: {what}");
                bench.report(&label, ratio, "×", Target::AtMost(12.0));
            }
        }
    }
    Ok(())
}
