//! Scanning a mudlib.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::bench::{Bench, Outcome, Target, quickest, spellwright, succeed};

const DOMAINS: usize = 20;
const FILES_IN_A_FOLDER: usize = 50;
/// About as common as in a real mudlib.
const FILES_FOR_A_SPELL: usize = 100;

pub(crate) fn run(bench: &mut Bench) -> Outcome {
    let scratch = tempfile::tempdir()?;
    let [small, large] = ["small", "large"].map(|name| scratch.path().join(name));
    generate(&small, 10_000)?;
    generate(&large, 100_000)?;
    let check = |mudlib: &Path| {
        quickest(5, || succeed(&mut spellwright(&[&"check", &mudlib, &"--deny-warnings"])))
    };
    let grep =
        quickest(5, || succeed(Command::new("grep").args(["-rl", "add_spell"]).arg(&large)))?;
    let (tenth, whole) = (check(&small)?, check(&large)?);
    bench.report("check a mudlib of 100,000 files", whole, "s", Target::None);
    bench.report("the same, over `grep -rl add_spell`", whole / grep, "×", Target::AtMost(3.0));
    bench.report(
        "the same, over a mudlib of 10,000 files",
        whole / tenth,
        "×",
        Target::AtMost(12.0),
    );
    Ok(())
}

/// Mostly rooms, a tenth help files, and a form and an object for each spell.
fn generate(root: &Path, files: usize) -> Outcome {
    let write = |path: String, text: String| -> Outcome {
        let path = root.join(path);
        fs::create_dir_all(path.parent().unwrap_or(root))?;
        Ok(fs::write(path, text)?)
    };
    for number in 0..files {
        let domain = format!("d/Domain{}", number * DOMAINS / files);
        let folder = format!("{domain}/area{}", number / FILES_IN_A_FOLDER);
        let spell = number / FILES_FOR_A_SPELL;
        match number % FILES_FOR_A_SPELL {
            0 => write(format!("{domain}/open/SPELLS/verb{spell}"), form(&domain, spell))?,
            1 => write(format!("{domain}/spells/verb{spell}.c"), object(spell))?,
            2..12 => write(format!("{folder}/help{number}"), help())?,
            _ => write(format!("{folder}/room{number}.c"), room(number))?,
        }
    }
    Ok(())
}

fn form(domain: &str, spell: usize) -> String {
    format!(
        "Name:\t\tverb{spell}\nObject:\t\t/{domain}/spells/verb{spell}.c\nCost:\t\t30 mana, a flint\n\
         Skills:\t\tFire, Conjuration\nDescription:\tSparks fly.\nRequirements:\tWis > 20\n"
    )
}

fn object(spell: usize) -> String {
    format!(
        "{}\nvoid config(object who)\n{{\n    set_spell_mana(30);\n}}\n\
         void create_spells()\n{{\n    add_spell(\"verb{spell}\", \"Sparks\", config, 0);\n}}\n",
        room(spell)
    )
}

fn help() -> String {
    "Topic: the guild\nSyntax: help guild\nSee also: mana, spells\n\n".to_owned()
        + &"The guild's hall stands north of the square, and is open to all who ask.\n".repeat(15)
}

fn room(number: usize) -> String {
    let items = "    add_item(\"wall\", \"Moss has crept over the stones, and water runs down them.\\n\");\n";
    format!(
        "/* Room {number} */\ninherit \"/std/room\";\n#include <stdproperties.h>\n\n\
         void\ncreate_room()\n{{\n    set_short(\"A damp passage\");\n{}}}\n",
        items.repeat(10 + number % 30)
    )
}
