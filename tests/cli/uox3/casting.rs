//! A shard casts by its server's formulas. `rules::observed` holds those against the server itself.

use std::sync::Arc;

use spellwright_convert::{Numbers, Preset, ReadOptions};
use spellwright_runtime::arena::{Entry, Setup, Venue};
use spellwright_runtime::simulate::{Casts, Trials};
use spellwright_runtime::{Event, Outcome, Rulebook};
use spellwright_schema::{Rules, Skill};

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
    // A skill's script is named only as a missing file, not in the table of magic scripts.
    let (_, from_magic_scripts) = report.split_once("## Magic scripts").unwrap();
    assert!(!from_magic_scripts.contains("hiding.js"), "{report}");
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

#[test]
fn a_human_resists_by_the_best_piece_on_the_part_that_is_hit() {
    let folder = shard(&[spell(18, "BASEDMG=40 FLAGS=0x01C9")]);
    let npcs = "[knight]\n{\nID=0x190\nSTR=900\nRESISTCOLD=90\nEQUIPITEM=mail\nEQUIPITEM=shirt\nEQUIPITEM=hat\n}\n";
    let items = "[base]\n{\nID=0x1415\nLAYER=13\nELEMENTRESIST=30 1 2 3\nERBONUS=30 0 0 0\n}\n\
                 [mail]\n{\nGET=base\nERBONUS=40 0 0 0\nMANAREGENBONUS=4\n}\n\
                 [shirt]\n{\nID=0x1517\nLAYER=5\nRESISTFIRE=2\n}\n[hat]\n{\nID=0x1718\nLAYER=6\nRESISTFIRE=90 99\n}\n";
    folder.write("shard/dfndata/npc/b.dfn", npcs);
    folder.write("shard/dfndata/items/a.dfn", items);
    folder.run(&["convert", "shard", "-o", "pack"]).exits(0);
    let book = read(&folder, "pack", &ReadOptions::default());
    // The torso and the head take 58 hits in 100, and there at least 45 comes off at most 40.
    // Elsewhere even a resisted roll is 2 or more. 174 ± 4 standard deviations:
    let stopped = casts(&book, "fireball", Some("knight"), &[]).damage.counts()[&1];
    assert!((140..=208).contains(&stopped), "{stopped}");
    let (venue, mut setup) = (Venue::new(&book), Setup::default());
    setup.target = Some("knight".into());
    assert_eq!(setup.arena(&venue, 1).unwrap().get("target.mana_regeneration").unwrap(), "4");
    folder.run(&["export", "pack", "--to", "uox3", "-o", "again"]).exits(0);
    let exported = folder.read("again/dfndata/items/a.dfn");
    for line in ["ELEMENTRESIST=30 1 2 3", "ERBONUS=40 0 0 0", "RESISTFIRE=90 99"] {
        assert!(exported.contains(line), "{line} in {exported}");
    }
}

#[test]
fn a_creature_casts_only_when_its_swing_is_due() {
    let folder = shard(&[12, 18, 30].map(|id| spell(id, "BASEDMG=2 FLAGS=0x01C9")));
    let witch = "[witch]\n{\nID=0x18\nSTR=900\nINT=5000\nMAGERY=1000\nSPATTACK=3\nSPADELAY=0\n}\n";
    folder.write("shard/dfndata/npc/b.dfn", witch);
    let lines = "set target.max_hits=5000\nset target.hits=5000\nspawn w witch at 3,0\n\
                 w: attack target\nwait 59s\n";
    let log = folder.run_with_input(&["play", "shard", "--seed", "1"], lines).exits(0).stdout;
    let times = |deed: &str| -> Vec<f64> {
        let lines = log.lines().filter(|line| line.contains(deed));
        lines.filter_map(|line| line.trim().split_once(" s ")?.0.parse().ok()).collect()
    };
    let (casts, blows) = (times("w begins"), times("w strikes"));
    assert!(!casts.is_empty() && !blows.is_empty(), "{log}");
    // A swing is due 2.5 s after the last.
    let is_early = |cast: &f64| blows.iter().any(|blow| (0.1..2.4).contains(&(cast - blow)));
    assert!(!casts.iter().any(is_early), "{log}");
}

#[test]
fn summon_creature_draws_as_the_server_does() {
    let folder = shard(&[spell(40, "FLAGS=0x0005")]);
    folder.write("shard/dfndata/npc/b.dfn", "[NPCLIST 10000]\n{\nplain\nfireproof\n}\n");
    let book = read(&folder, "shard", &ReadOptions::default());
    let venue = Venue::new(&book);
    let summons_the_last = |&seed: &u64| {
        let mut staged = Setup::default().stage(&venue, "summon_creature", seed).unwrap();
        staged.cast(None).unwrap();
        let mut events = staged.arena().log().iter().filter_map(Entry::event);
        events.any(
            |it| matches!(it, Event::Summoned { template, .. } if template.as_str() == "fireproof"),
        )
    };
    // Three in four, within four standard deviations.
    let last = (0..400).filter(summons_the_last).count();
    assert!((265..=335).contains(&last), "{last}");
}

#[test]
fn numbers_in_uox_ini_are_read_as_the_server_reads_them() {
    let folder = shard(&[spell(44, "FLAGS=0x0009")]);
    let ini = "SPELLMAXRANGE=015\rINVISIBILITYTIMER=0x2D ; seconds\rNPCSPELLCASTSPEED=.5x\r";
    folder.write("shard/uox.ini", ini);
    folder.run(&["convert", "shard", "-o", "pack"]).exits(0);
    assert!(folder.read("pack/data/spells.toml").contains("lasts = 45"));
    let system = folder.read("pack/data/systems/uo.toml");
    assert!(system.contains("range = 13") && system.contains("/ (0.5))"), "{system}");
}

#[test]
fn diff_says_what_players_would_notice() {
    let folder = shard(&[spell(5, "BASEDMG=6 FLAGS=0x01C9"), spell(44, "FLAGS=0x0009")]);
    // Without Resisting Spells, Magic Arrow deals a player 3 times its base and a monster 24 times.
    folder.write(
        "shard/dfndata/skills/skills.dfn",
        "[SKILL 25]\n{\nINT=0\n}\n[SKILL 26]\n{\nINT=0\n}\n",
    );
    folder.run(&["convert", "shard", "-o", "old"]).exits(0);
    folder.edit(SPELLS, "HISKILL=500\nSCHI=500\nBASEDMG=6", "HISKILL=1000\nSCHI=500\nBASEDMG=7");
    let row = "damage to a player 18.0 → 21.0; damage to a monster 144.0 → 168.0; \
               fizzles 0% → 70% at 30, 0% → 50% at 50, 0% → 30% at 70, 0% → 10% at 90 magery";
    let text = folder.run(&["diff", "old", "shard"]).exits(0).stdout;
    assert!(text.ends_with(&format!("would notice\n  Magic Arrow: {row}\n")), "{text}");
    let table = folder.run(&["diff", "old", "shard", "--format", "md"]).exits(0).stdout;
    assert!(table.contains(&format!("| Magic Arrow | {row} |")), "{table}");
}

#[test]
fn the_site_puts_mind_blast_and_mass_curse_in_words() {
    let folder = shard(&[spell(37, "BASEDMG=32 FLAGS=0x01C9"), spell(46, "FLAGS=0x0189")]);
    folder.run(&["docs", "shard", "-o", "book", "--format", "markdown"]).exits(0);
    let blast = folder.read("book/spells/uo/mind_blast.md");
    assert!(blast.contains("Unless intelligence is a larger share of the target"), "{blast}");
    assert!(!blast.contains("backfires"), "{blast}");
    let curse = folder.read("book/spells/uo/mass_curse.md");
    assert!(curse.contains("and intelligence by the loss"), "{curse}");
}

#[test]
fn huge_stats_wrap_a_skill_above_100() {
    let book = read(&shard(&[spell(18, "FLAGS=0x01C9")]), "shard", &ReadOptions::default());
    let Some(Rules::Uo(rules)) = book.rules_of("uo") else { panic!("a shard's system is UO's") };
    let at = |intelligence| {
        rules.effective_skill(Skill::EvaluatingIntelligence, 200.into(), [1, 1, intelligence])
    };
    // In tenths, 2000 less the intelligence: 500 is below the base, and -1006 wraps to 64530.
    assert_eq!([at(1500), at(3006)], [200.into(), 6453.into()]);
}
