//! Building a site: the stock shard's against converting it, and growth with the number of spells.

use std::fmt::Write;
use std::fs;
use std::path::Path;

use crate::bench::{Bench, Outcome, Target, corpus, quickest, spellwright, succeed};

const RUNS: usize = 3;

pub(crate) fn run(bench: &mut Bench) -> Outcome {
    let scratch = tempfile::tempdir()?;
    let mut made = 0;
    // Each run gets a new folder, since an unchanged one is hardly written to.
    let mut time = |command: &str, input: &Path| -> Outcome<(f64, u64)> {
        let folder = |number: usize| scratch.path().join(number.to_string());
        let seconds = quickest(RUNS, || {
            made += 1;
            succeed(&mut spellwright(&[&command, &input, &"-o", &folder(made)]))
        })?;
        Ok((seconds, bytes_in(&folder(made))?))
    };

    let shard = corpus("uox3/current")?;
    let ((site, bytes), (pack, _)) = (time("docs", &shard)?, time("convert", &shard)?);
    bench.report("the stock shard's site, from its DFN files", site, "s", Target::AtMost(1.0));
    bench.report("  against converting them", site / pack, "×", Target::None);
    bench.report("  its size", bytes as f64 / 1e6, "MB", Target::AtMost(10.0));
    let (seconds, _) = time("docs", &corpus("tabletop/pathfinder_spells.xlsx")?)?;
    bench.report("the site of the Pathfinder spells", seconds, "s", Target::None);

    let [small, large] = [1_000, 10_000].map(|count| {
        let list = scratch.path().join(format!("spells-{count}.csv"));
        fs::write(&list, spell_list(count))?;
        time("docs", &list)
    });
    bench.report("ten times the spells", large?.0 / small?.0, "×", Target::AtMost(12.0));

    let pack = scratch.path().join("damage");
    write_pack(&pack, &(0..2_000).map(damage_spell).collect::<String>())?;
    let (seconds, _) = time("docs", &pack)?;
    bench.report("2,000 spells of one damage effect each", seconds, "s", Target::AtMost(2.0));
    for (rules, school) in [("college", "elementalist"), ("greenway", "druidic")] {
        let pack = scratch.path().join(rules);
        write_tabletop_pack(&pack, rules, school)?;
        let (seconds, _) = time("docs", &pack)?;
        bench.report(&format!("  under the {rules}'s rules"), seconds, "s", Target::AtMost(2.0));
    }
    let [short, long] = [50, 500].map(|length| {
        let pack = scratch.path().join(format!("lets-{length}"));
        write_pack(&pack, &(0..20).map(|at| chain_spell(at, length)).collect::<String>())?;
        time("docs", &pack)
    });
    bench.report("ten times the chained `let`s", long?.0 / short?.0, "×", Target::AtMost(12.0));
    let [shallow, deep] = [25, 250].map(|depth| {
        let pack = scratch.path().join(format!("heirs-{depth}"));
        write_heirs(&pack, depth)?;
        time("docs", &pack)
    });
    bench.report("ten times the inheritance", deep?.0 / shallow?.0, "×", Target::AtMost(12.0));
    Ok(())
}

fn write_pack(folder: &Path, spells: &str) -> Outcome {
    fs::create_dir_all(folder.join("data/systems"))?;
    fs::write(folder.join("pack.toml"), "format = 1")?;
    fs::write(folder.join("data/systems/uo.toml"), "rules = \"uo\"")?;
    Ok(fs::write(folder.join("data/spells.toml"), spells)?)
}

/// 2,000 damage spells of six levels, in a system of the sample pack.
fn write_tabletop_pack(folder: &Path, system: &str, school: &str) -> Outcome {
    let spell = |at: usize| {
        format!(
            "[[spell]]\nkey = \"s{at}\"\nsystem = \"{system}\"\nschool = \"{school}\"\nlevel = {}\n\
             target = \"mobile\"\neffect = [{{ kind = \"damage\", amount = \"3d6 + {at}\" }}]\n",
            at % 6 + 1
        )
    };
    write_pack(folder, &(0..2_000).map(spell).collect::<String>())?;
    fs::create_dir_all(folder.join("data/tables"))?;
    let sample = Path::new(env!("CARGO_MANIFEST_DIR")).join("out/data");
    for file in [format!("systems/{system}.toml"), "tables/college.toml".into()] {
        fs::copy(sample.join(&file), folder.join("data").join(&file))?;
    }
    Ok(())
}

/// Twenty lines of creatures, in which each heir adds a draw of loot to its base's.
fn write_heirs(folder: &Path, depth: usize) -> Outcome {
    write_pack(folder, "")?;
    let mobile = |at: usize| {
        let base = match at % depth {
            0 => "name = \"an orc\"\nbody = 17\nstrength = 90".into(),
            _ => format!("base_id = \"m{}\"", at - 1),
        };
        format!("[[mobile]]\nid = \"m{at}\"\n{base}\nfame = {at}\nloot = [\"gems\"]\n")
    };
    let kinds = [
        ("mobiles", (0..20 * depth).map(mobile).collect::<String>()),
        ("items", "[[item]]\nid = \"ruby\"\nitem_id = 1".into()),
        ("loots", "[[loot]]\nid = \"gems\"\nentries = [{ item_id = \"ruby\" }, {}]".into()),
    ];
    for (kind, records) in kinds {
        fs::create_dir_all(folder.join("templates").join(kind))?;
        fs::write(folder.join("templates").join(kind).join("main.toml"), records)?;
    }
    Ok(())
}

fn spell(number: usize, effects: &str) -> String {
    format!(
        "[[spell]]\nkey = \"s{number}\"\nsystem = \"uo\"\ncircle = {}\ntarget = \"mobile\"\n\
         harmful = true\nresistable = true\neffect = [{effects}]\n",
        number % 8 + 1
    )
}

fn damage_spell(number: usize) -> String {
    let (low, width) = (5 + number % 20, 6 + number % 13);
    spell(number, &format!("{{ kind = \"damage\", amount = \"{low}..{}\" }}", low + width))
}

/// Each `let` reads the one before it.
fn chain_spell(number: usize, length: usize) -> String {
    let mut effects = String::from("{ kind = \"let\", name = \"v0\", value = \"caster.magery\" },");
    for at in 0..length {
        let _ =
            write!(effects, "{{ kind = \"let\", name = \"v{}\", value = \"v{at} + 1\" }},", at + 1);
    }
    spell(number, &format!("{effects} {{ kind = \"damage\", amount = \"v{length} / 100\" }}"))
}

fn spell_list(count: usize) -> String {
    (0..count).fold("Name,Level,School,Classes,Description\n".into(), |mut csv, at| {
        let (level, school, class) = (at % 10, at % 8, at % 12);
        let text = "A ring of pale light holds back whatever would cross it. ".repeat(8);
        let _ = writeln!(csv, "Ward {at},{level},school{school},Class{class},{text}");
        csv
    })
}

fn bytes_in(folder: &Path) -> Outcome<u64> {
    let mut total = 0;
    for entry in walkdir::WalkDir::new(folder) {
        let metadata = entry?.metadata()?;
        total += if metadata.is_file() { metadata.len() } else { 0 };
    }
    Ok(total)
}
