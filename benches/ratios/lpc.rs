//! Checking a generated mudlib, whose spells lie eight parents deep under shared headers.

use std::fmt::Write;
use std::fs;
use std::path::Path;
use std::process::Command;

use crate::bench::{Bench, Outcome, Target, quickest, spellwright, succeed};

const DOMAINS: usize = 20;
const FILES_IN_A_FOLDER: usize = 50;
/// 1,500 spells in 100,000 files, about as in a real mudlib.
const SPELLS_IN_A_THOUSAND: usize = 15;
const PARENTS: usize = 8;
const MACROS_IN_A_HEADER: usize = 300;

pub(crate) fn run(bench: &mut Bench) -> Outcome {
    let scratch = tempfile::tempdir()?;
    let [small, large] = ["small", "large"].map(|name| scratch.path().join(name));
    generate(&small, 10_000)?;
    generate(&large, 100_000)?;
    // Each form gives the mana that the whole chain of parents arrives at. A figure that is wrong
    // or unread is a finding, so a reader that skips the work fails here.
    let project = "[check.rules]\nform-not-compared = \"error\"\n";
    [&small, &large]
        .iter()
        .try_for_each(|root| fs::write(root.join("spellwright.toml"), project))?;
    let check = |mudlib: &Path| {
        quickest(5, || succeed(&mut spellwright(&[&"check", &mudlib, &"--deny-warnings"])))
    };
    let grep =
        quickest(5, || succeed(Command::new("grep").args(["-rl", "set_spell_name"]).arg(&large)))?;
    let (tenth, whole) = (check(&small)?, check(&large)?);
    bench.report("check a mudlib of 100,000 files", whole, "s", Target::None);
    bench.report("the same, over `grep -rl`", whole / grep, "×", Target::AtMost(3.0));
    bench.report(
        "the same, over a mudlib of 10,000 files",
        whole / tenth,
        "×",
        Target::AtMost(12.0),
    );
    Ok(())
}

/// Each domain has a guild with its bases, spells, forms and soul. The rest is rooms, and a tenth
/// help files.
fn generate(root: &Path, files: usize) -> Outcome {
    let write = |path: String, text: String| -> Outcome {
        let path = root.join(path);
        fs::create_dir_all(path.parent().unwrap_or(root))?;
        Ok(fs::write(path, text)?)
    };
    for name in ["stdproperties", "macros"] {
        write(format!("sys/{name}.h"), system_header(name)?)?;
    }
    let all_spells = files * SPELLS_IN_A_THOUSAND / 1000;
    for number in 0..DOMAINS {
        let domain = format!("d/Domain{number}");
        let spells: Vec<usize> = (number..all_spells).step_by(DOMAINS).collect();
        let mut guild = vec![
            (
                "sys/paths.h".into(),
                format!("#define ROOT \"/{domain}/\"\n#define OBJ (ROOT + \"obj/\")\n"),
            ),
            ("guild/guild.h".into(), GUILD_HEADER.into()),
            ("guild/soul.c".into(), soul(&spells)?),
        ];
        guild.extend((0..PARENTS).map(|level| (format!("guild/lib/base{level}.c"), base(level))));
        for &spell in &spells {
            guild.push((format!("guild/spells/verb{spell}.c"), object(spell)));
            guild.push((format!("open/SPELLS/verb{spell}"), form(&domain, spell)));
        }
        for other in guild.len()..files / DOMAINS {
            let folder = format!("{domain}/area{}", other / FILES_IN_A_FOLDER);
            match other % 10 {
                0 => write(format!("{folder}/help{other}"), help())?,
                _ => write(format!("{folder}/room{other}.c"), room(other))?,
            }
        }
        guild.into_iter().try_for_each(|(name, text)| write(format!("{domain}/{name}"), text))?;
    }
    Ok(())
}

const GUILD_HEADER: &str = "#ifndef GUILD_H\n#define GUILD_H\n#include <stdproperties.h>\n\
    #include <macros.h>\n#include \"../sys/paths.h\"\n#define LIB (ROOT + \"guild/lib/\")\n\
    #define SPELL_DIR (ROOT + \"guild/spells/\")\n#define TIER(n) (10 + 8 * (n))\n#endif\n";

fn system_header(name: &str) -> Result<String, std::fmt::Error> {
    let (upper, mut text) = (name.to_uppercase(), String::new());
    for number in 0..MACROS_IN_A_HEADER {
        writeln!(text, "/* A property. */\n#define {upper}_{number} \"_{name}_{number}\"")?;
    }
    Ok(format!("#ifndef {upper}_H\n#define {upper}_H\n{text}#endif\n"))
}

/// Code that a spell has beside its settings.
fn effect(name: &str) -> String {
    let message = "        if (target->query_prop(STDPROPERTIES_7) > random(power))\n            \
        target->catch_tell(\"Sparks leap from the caster's hand, and miss you.\\n\");\n";
    format!(
        "void\n{name}(object caster, object *targets, int power)\n{{\n    \
         foreach (object target : targets)\n    {{\n{}    }}\n}}\n",
        message.repeat(12)
    )
}

/// The first base sets everything and calls the hook. Each later one adds a second of casting time.
fn base(level: usize) -> String {
    let (parent, body) = match level.checked_sub(1) {
        None => (
            "\"/d/Genesis/newmagic/spell\"".into(),
            "set_spell_element(SS_ELEMENT_FIRE, 20);\n    set_spell_form(SS_FORM_CONJURATION, 20);\n    \
             set_spell_ingredients(({ \"flint\" }));\n    set_spell_time(seconds);\n    shape();",
        ),
        Some(above) => (format!("LIB + \"base{above}\""), "::configure(seconds + 1);"),
    };
    format!(
        "#include \"../guild.h\"\ninherit {parent};\n\nvoid shape() {{}}\n\n\
         void\nconfigure(int seconds)\n{{\n    {body}\n}}\n\n\
         int\nconfig_spell(object caster)\n{{\n    configure(0);\n    return 0;\n}}\n\n{}",
        effect(&format!("resolve{level}"))
    )
}

fn object(spell: usize) -> String {
    format!(
        "#include \"../guild.h\"\ninherit LIB + \"base{}\";\n\n\
         void\nshape()\n{{\n    set_spell_name(\"verb{spell}\");\n    set_spell_mana(TIER({}));\n}}\n\n{}",
        PARENTS - 1,
        spell % 9,
        effect("resolve")
    )
}

fn soul(spells: &[usize]) -> Result<String, std::fmt::Error> {
    let mut entries = String::new();
    for spell in spells {
        writeln!(entries, "        \"key{spell}\" : SPELL_DIR + \"verb{spell}\",")?;
    }
    Ok(format!(
        "#include \"guild.h\"\nmapping\nquery_ability_map()\n{{\n    return ([\n{entries}    ]);\n}}\n"
    ))
}

fn form(domain: &str, spell: usize) -> String {
    format!(
        "Name:\t\tverb{spell}\nObject:\t\t/{domain}/guild/spells/verb{spell}.c\nCost:\t\t{} mana, a flint\n\
         Casting time:\t{}\nSkills:\t\tFire, Conjuration\nDescription:\tSparks fly.\nRequirements:\tWis > 20\n",
        10 + 8 * (spell % 9),
        PARENTS - 1
    )
}

fn help() -> String {
    "Topic: the guild\nSyntax: help guild\nSee also: mana, spells\n\n".to_owned()
        + &"The guild's hall stands north of the square, and is open to all who ask.\n".repeat(15)
}

fn room(number: usize) -> String {
    let items = "    add_item(\"wall\", \"Moss has crept over the stones, and water runs down them.\\n\");\n";
    format!(
        "/* Room {number} */\ninherit \"/std/room\";\n#include <stdproperties.h>\n#include \"../sys/paths.h\"\n\n\
         void\ncreate_room()\n{{\n    set_short(\"A damp passage\");\n    add_prop(STDPROPERTIES_3, 1);\n    \
         clone_object(OBJ + \"torch\")->move(this_object());\n{}}}\n",
        items.repeat(10 + number % 30)
    )
}
