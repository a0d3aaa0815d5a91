//! Which spells are live, whose they are, and which a project excludes.

use serde_json::{Value, json};

use super::{findings, mudlib, spells};
use crate::support::Folder;

fn spell(verb: &str, mana: u32) -> String {
    format!(
        "inherit \"/d/Genesis/newmagic/spell\";\n\
         void config_spell() {{ set_spell_name(\"{verb}\"); set_spell_mana({mana}); }}"
    )
}

fn table(folder: &Folder, input: &str, field: &str) -> Value {
    let pair = |it: &Value| (it["key"].as_str().unwrap().to_owned(), it[field].clone());
    Value::Object(spells(folder, input).iter().map(pair).collect())
}

#[test]
fn registration_decides_and_names_are_the_fallback() {
    let folder = Folder::with(&[
        ("d/Moor/guilds/bards/spells/listed.c", &spell("listed", 1)),
        ("d/Moor/guilds/bards/spells/more/below.c", &spell("below", 1)),
        (
            "d/Moor/guilds/bards/lute.c",
            "#define DIR \"/d/Moor/guilds/bards/spells/\"\n\
            create() { foreach (string it : \"/d/Moor/master\"->songs()) add_spell(DIR + it); }",
        ),
        ("d/Moor/private/kept.c", &spell("kept", 1)),
        (
            "d/Moor/inc/paths.h",
            "#define KEPT (\"/d/Moor/private/\" + \"kept\")\n#define GIFT KEPT\n\
            #define BASE \"/d/Moor/witch/spells/base\"",
        ),
        ("d/Moor/rooms/hut.c", "#include \"../inc/paths.h\"\nreset() { clone_object(GIFT); }"),
        ("d/Moor/witch/spells/base.c", &spell("base", 1)),
        (
            "d/Moor/witch/spells/heir.c",
            "#include \"/d/Moor/inc/paths.h\"\ninherit BASE;\n\
            config_spell() { ::config_spell(); set_spell_name(\"heir\"); }",
        ),
        ("d/Moor/OLD/book.c", "create() { add_spell(\"/d/Moor/witch/spells/heir\"); }"),
        ("d/Moor/witch/spells.20110304/dated.c", &spell("dated", 1)),
        ("d/Moor/witch/spells/golden.c", &spell("golden", 1)),
    ]);
    assert_eq!(
        table(&folder, ".", "status"),
        json!({
            "listed": "live", "below": "unregistered", "kept": "live", "base": "unregistered",
            "heir": "unregistered", "dated": "archived", "golden": "unregistered",
        })
    );
    let guilds = table(&folder, ".", "guild");
    assert_eq!(json!([guilds["below"], guilds["golden"]]), json!(["bards", "witch"]));
}

#[test]
fn a_stock_spell_belongs_to_the_guild_that_registers_it() {
    let folder = mudlib("idioms");
    let soul = "mapping query_ability_map() { return ([ \"s\" : \"/d/Genesis/specials/std/spells/sting\" ]); }";
    folder.write("lib/d/Tarn/guilds/beekeepers/soul.c", soul);
    let sting = folder.run(&["show", "lib", "spell", "sting", "--json"]).exits(0).json();
    assert_eq!(json!([sting["status"], sting["guild"]]), json!(["live", "beekeepers"]));
    assert_eq!(table(&folder, "lib", "guild")["drowse"], "Wold");
}

#[test]
fn the_folders_of_one_guild_are_not_guilds() {
    let folder = Folder::with(&[
        ("d/Moor/guild/spells/first.c", &spell("first", 1)),
        ("d/Moor/guild/second_try/second.c", &spell("second", 1)),
        ("d/Moor/guild/rooms/hall.c", "reset() { clone_object(\"/d/Moor/guild/spells/first\"); }"),
        ("d/Moor/guild/bards/spells/song.c", &spell("song", 1)),
        ("d/Fen/guild/monks/chant.c", &spell("chant", 1)),
    ]);
    assert_eq!(
        table(&folder, ".", "guild"),
        json!({ "first": "Moor", "second": "Moor", "song": "bards", "chant": "monks" })
    );
}

#[test]
fn a_comparison_that_cannot_be_made_is_said() {
    let form =
        ("d/Moor/open/SPELLS/mist", "Name: Mist\nCost: 20 mana\nSkills: Fire, Transmutation\n");
    let (mist, unread) = (spell("mist", 30), spell("mist", 30).replace("30", "LOST"));
    let cases = [
        (vec![("d/Moor/a/mist.c", &mist), ("d/Moor/b/mist.c", &mist)], "2 objects define its verb"),
        (vec![("d/Moor/old/mist.c", &mist)], "is archived"),
        (vec![("d/Moor/a/mist.c", &unread)], "the mana of d/Moor/a/mist.c could not be read"),
    ];
    for (objects, reason) in cases {
        let folder = Folder::with(&[form]);
        objects.iter().for_each(|(path, source)| folder.write(path, source));
        let found = findings(&folder, ".", "form-not-compared");
        assert!(found[0]["message"].as_str().unwrap().contains(reason), "{found:?}");
        assert!(findings(&folder, ".", "form-contradicts-object").is_empty());
    }
}

#[test]
fn a_project_excludes_paths_which_can_still_be_inherited() {
    let folder = mudlib("idioms");
    let project = "[[source]]\npath = \"lib\"\nexclude = [\"d/Genesis\", \"*_archive/\", \"/d/W*\", \"typo\"]\n";
    folder.write("spellwright.toml", project);
    let mana = table(&folder, ".", "mana");
    assert_eq!((mana.as_object().unwrap().len(), &mana["urtica"]), (7, &json!(37)));
    folder.run(&["convert", ".", "-o", "pack"]).exits(0);
    assert!(folder.read("pack/report.md").contains("typo | the project excludes 0 files"));
    folder.write("spellwright.toml", project.replace("typo", "[a"));
    folder.run(&["check", "."]).exits(2).says("`[a` in `exclude` is no pattern");
}
