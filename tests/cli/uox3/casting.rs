//! A shard casts by its server's formulas. `rules::observed` holds those against the server itself.

use std::sync::Arc;

use spellwright_convert::{Numbers, Preset, ReadOptions};
use spellwright_runtime::arena::{Setup, Venue};
use spellwright_runtime::simulate::{Casts, Trials};
use spellwright_runtime::{Outcome, Rulebook};

use crate::support::Folder;

const SPELLS: &str = "shard/dfndata/spells/spells.dfn";
const NPCS: &str = "[plain]\n{\nNAME=p\nID=0x18\nSTR=100\nHPMAX=5000\n}\n\
                    [fireproof]\n{\nGET=plain\nELEMENTRESIST=100 0 0 0\n}\n";

/// A spell whose window is 0 to 50, with more lines.
fn spell(id: u16, lines: &str) -> String {
    let lines = lines.replace(' ', "\n");
    format!("[SPELL {id}]\n{{\nENABLE=1\nMANA=10\nDELAY=1.5\nHISKILL=500\nSCHI=500\n{lines}\n}}\n")
}

fn shard(spells: &[String]) -> Folder {
    Folder::with(&[(SPELLS, &spells.concat()), ("shard/dfndata/npc/a.dfn", NPCS)])
}

fn read(folder: &Folder, input: &str, options: &ReadOptions) -> Arc<Rulebook> {
    Rulebook::new(spellwright_convert::read(&[folder.path(input)], options).unwrap().pack)
}

fn casts(
    book: &Arc<Rulebook>,
    spell: &str,
    target: Option<&str>,
    settings: &[(&str, &str)],
) -> Casts {
    let mut setup = Setup::default();
    setup.target = target.map(Into::into);
    setup.settings.extend(settings.iter().map(|&(path, value)| (path.into(), value.into())));
    Trials::new(300, 1).cast(&Venue::new(book), &setup, spell).unwrap()
}

#[test]
fn a_preset_on_a_shard_meets_elemental_resistance() {
    let folder = Folder::with(&[("shard/dfndata/npc/a.dfn", NPCS)]);
    let mut options = ReadOptions::default();
    options.presets.push(Preset::Magery);
    let book = read(&folder, "shard", &options);
    // At most 17, doubled on a monster. At least 50 comes off, and 1 is left.
    assert_eq!(casts(&book, "fireball", Some("fireproof"), &[]).damage.max(), 1);
    assert!((15.0..22.0).contains(&casts(&book, "fireball", Some("plain"), &[]).damage.mean()));
}

#[test]
fn magic_arrow_follows_a_retuned_shard_and_is_warned_of_once() {
    let folder = shard(&[spell(5, "BASEDMG=6 FLAGS=0x01C9")]);
    // With these weights the target's Resisting Spells is 0, so it takes 6 × (1 + 1000 / 500) × 8.
    folder.write("tuning/skills.toml", "[[skill]]\nid = \"resisting_spells\"\n");
    let inputs = ["shard", "tuning"].map(|input| folder.path(input));
    let reading = spellwright_convert::read(&inputs, &ReadOptions::default()).unwrap();
    let warnings = reading.diagnostics.iter().filter(|it| it.to_string().contains("eight times"));
    assert_eq!(warnings.count(), 1);
    let damage = casts(&Rulebook::new(reading.pack), "magic_arrow", Some("plain"), &[]).damage;
    assert_eq!((damage.min(), damage.max()), (144, 144));
}

#[test]
fn an_edit_of_base_damage_changes_casts_and_is_exported() {
    let folder = shard(&[spell(18, "BASEDMG=17 DAMAGEDELAY=1.0 FLAGS=0x01C9")]);
    folder.run(&["convert", "shard", "-o", "pack"]).exits(0);
    folder.edit("pack/data/spells.toml", "base_damage = 17", "base_damage = 60");
    let damage =
        casts(&read(&folder, "pack", &ReadOptions::default()), "fireball", None, &[]).damage;
    assert!((50..=60).contains(&damage.max()), "{damage:?}");
    folder.run(&["export", "pack", "--to", "uox3", "-o", "again"]).exits(0);
    let exported = folder.read("again/dfndata/spells/spells.dfn");
    assert!(exported.contains("BASEDMG=60") && exported.contains("DAMAGEDELAY=1"), "{exported}");
}

#[test]
fn the_shards_flags_stand_unless_the_numbers_are_classic() {
    let folder = shard(&[spell(24, "FLAGS=0x01A5"), spell(49, "BASEDMG=49 FLAGS=0x0189")]);
    folder.run(&["convert", "shard", "-o", "own"]).exits(0);
    folder.run(&["convert", "shard", "--numbers", "classic", "-o", "classic"]).exits(0);
    let changes = folder.run(&["diff", "own", "classic", "--format", "json"]).exits(0).json();
    let old = |id: &str, field: &str| {
        let is_it = |it: &&serde_json::Value| {
            it["id"].as_str().is_some_and(|it| it.ends_with(id)) && it["field"] == field
        };
        changes.as_array().unwrap().iter().find(is_it).unwrap_or_else(|| panic!("{id} {field}"))["old"].clone()
    };
    assert_eq!(old("wall_of_stone", "harmful"), true);
    assert_eq!(old("chain_lightning", "target"), "mobile");
    assert_eq!(old("chain_lightning", "base_damage"), 49);
    assert_eq!(old("uo", "range"), 10);
}

#[test]
fn uox_ini_changes_casts() {
    let folder = shard(&[spell(18, "BASEDMG=17 FLAGS=0x01C9"), spell(44, "FLAGS=0x0009")]);
    let (far, armed) = ([("target.at", "4,0")], [("caster.armed", "true")]);
    let successes = |book: &Arc<Rulebook>, settings: &[(&str, &str)]| {
        casts(book, "fireball", None, settings).count(Outcome::Success)
    };
    let stock = read(&folder, "shard", &ReadOptions::default());
    assert_eq!([successes(&stock, &far), successes(&stock, &armed)], [300, 0]);

    let ini = "[settings]\r\n{\r\nspellmaxrange = 3\r\nAUTOUNEQUIPPEDCASTING=1\r\nINVISIBILITYTIMER=45\r\n\
               MANAREGENMODE=3\r\nGATETIMER=soon\r\n}\r\n";
    folder.write("shard/uox.ini", ini);
    let tuned = read(&folder, "shard", &ReadOptions::default());
    assert_eq!([successes(&tuned, &far), successes(&tuned, &armed)], [0, 300]);
    folder.run(&["convert", "shard", "-o", "pack"]).exits(0);
    assert!(folder.read("pack/data/spells.toml").contains("lasts = 45"));
    let report = folder.read("pack/report.md");
    assert!(
        report.contains("| MANAREGENMODE | 3 |") && report.contains("| GATETIMER | soon |"),
        "{report}"
    );

    let mut classic = ReadOptions::default();
    classic.numbers = Some(Numbers::Classic);
    assert_eq!(successes(&read(&folder, "shard", &classic), &far), 300);
}

#[test]
fn the_report_names_each_magic_script_with_its_spells() {
    let folder = shard(&[spell(1, "FLAGS=0x01C9"), spell(65, "NAME=Ember FLAGS=0x01C9")]);
    let list = "[MAGIC_SCRIPTS]\n{ // 600-799\n600=magic/clumsy.js\n603=magic/ember.js\n604=magic/lost.js\n}\n\
                [SKILLUSE_SCRIPTS]\n{\n800=skill/hiding.js\n}\n";
    folder.write("shard/js/jse_fileassociations.scp", list);
    let script = "// RegisterSpell(2, true);\n/* RegisterSpell(3, true); */\nfunction SpellRegistration(){ RegisterSpell( 65, true ); }";
    folder.write("shard/js/magic/ember.js", script);
    folder.run(&["convert", "shard", "--uox3-version", "0.99.5", "-o", "pack"]).exits(0);
    let report = folder.read("pack/report.md");
    for row in [
        "clumsy.js | spell 1 (Clumsy) |",
        "ember.js | spell 65 (Ember) |",
        "lost.js | unknown",
        "current release's formulas",
    ] {
        assert!(report.contains(row), "{row} in {report}");
    }
    assert!(!report.contains("hiding.js"));
}

#[test]
fn a_preset_spell_is_exported_with_the_flags_that_the_servers_code_needs() {
    let folder = Folder::with(&[("pack/pack.toml", "format = 1")]);
    folder.run(&["export", "pack", "--preset", "magery", "--to", "uox3", "-o", "dfn"]).exits(0);
    let written = folder.read("dfn/dfndata/spells/spells.dfn");
    let aiming_bits = |id: u16| {
        let block = written.split_once(&format!("[SPELL {id}]")).unwrap().1;
        u16::from_str_radix(&block.split_once("FLAGS=0x").unwrap().1[..4], 16).unwrap() & 0x3F
    };
    // Recall, Poison Field, Chain Lightning, Dispel Field and Fireball.
    assert_eq!([32, 39, 49, 34, 18].map(aiming_bits), [0x11, 0x25, 0x09, 0x05, 0x09]);
}
