//! Spells written as stat blocks, in Markdown, HTML and plain text.

use serde_json::{Value, json};

use super::{findings, holding, shown, text};
use crate::support::Folder;

const KETTLE: &str = "#### Kettle Scream\n*1st-level evocation*\n\n- **Casting Time:** 1 action\n\
    - **Range:** 30 feet\n- **Components:** V\n- **Duration:** Instantaneous\n\n\
    Steam howls. Roll for who comes to look.\n\n| d4 | Visitor |\n|---|---|\n| 1-3 | A cat |\n\
    | 4 | The landlord |\n";

/// Asserts that a file gives no finding, and spells that have at least these fields.
#[track_caller]
pub(super) fn gives(file: &str, source: &str, expected: Value) {
    let folder = holding(file, source);
    let spells = shown(&folder, file, "spell");
    assert_eq!(spells.len(), expected.as_array().unwrap().len(), "{source}\n{spells:#?}");
    for (spell, expected) in spells.iter().zip(expected.as_array().unwrap()) {
        for (field, value) in expected.as_object().unwrap() {
            assert_eq!(spell[field], *value, "`{field}` of\n{source}\n{spell:#}");
        }
    }
    assert_eq!(findings(&folder, file), [""; 0], "{source}");
}

fn salt_wind() -> Value {
    json!({
        "name": "Salt Wind", "level": 2, "school": "evocation", "casting_time": "1 action",
        "range": "60 feet", "components": "V, S, M (a pinch of sea salt)",
        "duration": "Concentration, up to 1 minute", "concentration": true,
        "description": "Brine stings every eye.", "higher_levels": "Add 1d6.",
    })
}

#[test]
fn a_stat_block_keeps_its_own_table() {
    let expected = json!([{
        "name": "Kettle Scream", "level": 1, "school": "evocation", "range": "30 feet",
        "tables": ["kettle_scream"],
    }]);
    gives("a.md", KETTLE, expected);
    let folder = holding("a.md", KETTLE);
    assert!(
        text(&shown(&folder, "a.md", "spell")[0]["description"]).ends_with("| 4 | The landlord |")
    );
    folder.run(&["roll", "a.md", "kettle_scream", "--value", "4"]).exits(0).says("The landlord");
}

#[test]
fn a_table_within_a_spell_lists_no_other_spells() {
    let page = format!("{KETTLE}\n| Spell | Level |\n|---|---|\n| Spark | 1 |\n");
    gives("a.md", &page, json!([{"tables": ["kettle_scream", "kettle_scream_2"]}]));
}

#[test]
fn every_dress_of_a_stat_block_gives_the_same_spell() {
    let fields = [
        ("Casting Time", "1 action"),
        ("Range", "60 feet"),
        ("Components", "V, S, M (a pinch of sea salt)"),
        ("Duration", "Concentration, up to 1 minute"),
    ];
    // A file's name, what is above the fields, each field with L for its label, and what is below.
    let dresses = [
        (
            "a.md",
            "#### Salt Wind\n*2nd-level evocation*\n___\n",
            "- **L:** V\n",
            "\nBrine stings every eye.\n\n***At Higher Levels.*** Add 1d6.\n\n\\page\n",
        ),
        (
            "a.md",
            "{{spell\n#### Salt Wind\n*2nd-level evocation*\n:\n",
            "**L** :: V\n",
            "\nBrine stings every eye.\n\n**At Higher Levels:** Add 1d6.\n}}\n",
        ),
        (
            "a.md",
            "## **Salt Wind**\n\n*Level 2 Evocation*\n\n",
            "**L:** V ",
            "\n\nBrine stings every eye.\n\n**_Using a Higher-Level Spell Slot._** Add 1d6.\n",
        ),
        (
            "a.md",
            "> [!spell]- Salt Wind\n> _2nd level Evocation_\n",
            "> **L**: V\n",
            ">\n> Brine stings every eye.\n>\n> **At Higher Levels**. Add 1d6.\n",
        ),
        (
            "a.md",
            "Salt Wind\n=========\n\nLevel:: 2\nSchool:: [[Evocation]]\n",
            "L:: V\n",
            "\n## Description\nBrine stings every eye.\n\n## At Higher Levels\nAdd 1d6.\n",
        ),
        (
            "a.md",
            "### Salt Wind (2nd-level evocation)\n",
            "**L:** V<br>",
            "\n\nBrine stings every eye. At Higher Levels: Add 1d6.\n",
        ),
        (
            "a.md",
            "# Salt Wind\n\n| | |\n|---|---|\n| Level | 2nd |\n| School | Evocation |\n",
            "| **L** | V |\n",
            "\nBrine stings every eye.\n\nAt Higher Levels. Add 1d6.\n",
        ),
        (
            "a.md",
            "---\nlayout: post\ntitle: \"Salt Wind\"\n---\n\n**2nd-level evocation**\n\n",
            "**L**: V\n\n",
            "Brine stings every eye.\n\n**At Higher Levels.** Add 1d6.\n",
        ),
        (
            "Salt Wind.md",
            "*2nd-level evocation*\n",
            "**L:** V\n",
            "\nBrine stings every eye.\n\n**At Higher Levels.** Add 1d6.\n",
        ),
        (
            "a.md",
            "---\nlevel: 2\nschool: Evocation\n",
            "L: V\n",
            "---\n# Salt Wind\nBrine stings every eye.\n\n**At Higher Levels.** Add 1d6.\n",
        ),
        (
            "a.txt",
            "Salt Wind\n2nd-level evocation\n",
            "L: V\n",
            "Brine stings every eye.\nAt Higher Levels. Add 1d6.\n",
        ),
        (
            "a.txt",
            "Salt Wind\nLevel\n2nd\nSchool\nEvocation\n",
            "L\nV\n",
            "Brine stings every eye.\n\nAt Higher Levels. Add 1d6.\n",
        ),
        (
            "a.html",
            "<h3>Salt Wind</h3><p><em>2nd-level evocation</em></p><p>",
            "<b>L: </b>V<br>",
            "</p><p>Brine stings\n every eye.</p><p><strong><em>At Higher Levels.</em></strong> Add 1d6.</p><footer>Ours</footer>",
        ),
        (
            "a.html",
            "<div>Salt Wind</div><div>Evocation, level 2</div><dl>",
            "<dt>L<dd>V",
            "</dl><p>Brine stings every eye.<h4>At Higher Levels</h4>Add 1d6.",
        ),
    ];
    for (file, above, field, below) in dresses {
        let (before, after) = field.split_once('V').unwrap();
        let line =
            |(label, value): (&str, &str)| [&before.replace('L', label), value, after].concat();
        let page = [above, &fields.map(line).concat(), below].concat();
        gives(file, &page, json!([salt_wind()]));
        gives(file, &page.replace('\n', "\r\n"), json!([salt_wind()]));
    }
}

#[test]
fn text_from_a_pdf_is_unwrapped() {
    let page = "Spell Descriptions\nSalt Wind\n2nd-level evocation\nCasting Time: 1 action\n\
        Range: 60 feet\nComponents: V, S, M (a pinch of\nsea salt)\n\
        Duration: Concentration, up to 1 minute\nBrine stings every\neye.\n\
        At Higher Levels. Add 1d6.\nDivination\n4th-level divination (ritual)\n\
        Casting Time: 1 action\nRange: Self\nYou ask, and the tide\nanswers you.\n\
        Power Word: Mud\nConjuration cantrip\nCasting Time: 1 action\nRange: Touch\nMud comes.\n";
    let expected = json!([
        salt_wind(),
        {"name": "Divination", "level": 4, "ritual": true, "description": "You ask, and the tide answers you."},
        {"name": "Power Word: Mud", "level": 0, "school": "conjuration", "description": "Mud comes."},
    ]);
    gives("a.txt", page, expected);
}

#[test]
fn pathfinder_labels_need_no_colons() {
    let first = "Salt Wind\nSchool evocation [air]; Level druid 2, sorcerer/wizard 3\nCASTING\n\
        Casting Time 1 standard action\nComponents V, S\nEFFECT\nRange 60 ft.\n\
        Area cone-shaped burst\nDuration instantaneous\n\
        Saving Throw Reflex half; Spell Resistance yes\nDESCRIPTION\nTargets in the cone are stung.\n";
    let expected = json!([{
        "name": "Salt Wind", "school": "evocation", "level": 2,
        "levels": {"druid": 2, "sorcerer": 3, "wizard": 3}, "range": "60 ft.",
        "area": "cone-shaped burst", "saving_throw": "Reflex half",
        "description": "Targets in the cone are stung.",
    }]);
    gives("a.txt", first, expected);

    let second = "## Salt Wind Spell 3\nAir Evocation\n\n**Traditions** arcane, primal\n\
        **Cast** 2 actions\n**Range** 60 feet; **Area** 20-foot burst\n**Defense** basic Reflex\n\n\
        ---\nBrine stings.\n\n**Heightened (+1)** Add 1d6.\n";
    let expected = json!([{
        "name": "Salt Wind", "level": 3, "school": "evocation", "classes": ["arcane", "primal"],
        "casting_time": "2 actions", "range": "60 feet", "area": "20-foot burst",
        "saving_throw": "basic Reflex", "description": "Brine stings.",
        "higher_levels": "**Heightened (+1)** Add 1d6.",
    }]);
    gives("a.md", second, expected);
}

#[test]
fn old_school_spells_take_their_level_and_class_from_the_headings() {
    let expected = json!([
        {"name": "Time Slip", "level": 1, "classes": ["magic-user"], "description": "You skip a beat."},
        {"name": "Circle of Salt", "level": 2, "classes": ["magic-user"], "range": "10'"},
    ]);
    let page = "# Magic-User Spells\n\n## 1st Level Spells\n\n### Time Slip\n\nDuration: 1 turn\n\n\
        Range: The caster\n\nYou skip a beat.\n\n## 2nd Level Spells\n\n### Circle of Salt\n\n\
        Duration: 6 turns\n\nRange: 10'\n\nSlugs keep off.\n";
    gives("a.md", page, expected.clone());
    gives(
        "a.txt",
        &page.replace("### ", "").replace("## ", "").replace("# ", ""),
        expected.clone(),
    );
    let in_two_columns = "Time Slip   Range: self\nMagic-User 1   Duration: 1 turn\nYou skip a beat.\n\n\
        Circle of Salt   Range: 10'\nMagic-User 2   Duration: 6 turns\nSlugs keep off.\n";
    gives("a.txt", in_two_columns, expected);
}

#[test]
fn a_folder_of_pages_is_one_system() {
    let page =
        |name: &str| format!("---\ntags: [wizard, bard]\n---\n{}", KETTLE.replace("Kettle", name));
    let folder =
        Folder::with(&[("vault/Level 1/a.md", &page("Pot")), ("vault/b.md", &page("Pan"))]);
    let facts = |spell: &Value| json!([spell["system"], spell["classes"], spell["tables"]]);
    let mut read: Vec<_> = shown(&folder, "vault", "spell").iter().map(facts).collect();
    read.sort_by_key(Value::to_string);
    let expected = |table| json!(["vault", ["wizard", "bard"], [table]]);
    assert_eq!(read, [expected("pan_scream"), expected("pot_scream")]);
}

#[test]
fn monsters_and_weapons_are_no_spells() {
    let page = format!(
        "## Bog Hound\n*Medium beast*\n\n**Armor Class** 12\n**Hit Points** 9\n\
         **Saving Throws** Dex +2\n\n## Sling\nRange: 30 feet\nDamage: 1d4\n\n{KETTLE}"
    );
    gives("a.md", &page, json!([{"name": "Kettle Scream"}]));
}

#[test]
fn spells_that_cannot_be_read_are_reported_beside_a_table() {
    let table = "\n## Omens\n\n| d2 | Omen |\n|---|---|\n| 1 | Owl |\n| 2 | Fog |\n";
    let pages = [
        ("a.md", "Spark takes a moment to say (casting time: 1 action), and it lights a wick.\n"),
        ("a.md", "- Spark (1st-level evocation): it lights a wick.\n"),
        ("spells.md", "Spark lights a wick.\n"),
        (
            "a.md",
            "# Spells\n\n## Kipinä\n\nKantama: 9 m\nKesto: 1\nRange: 9\nTaso: 1\nKoulu: tuli\n",
        ),
    ];
    for (file, page) in pages {
        let found = findings(&holding(file, format!("{page}{table}")), file);
        assert!(
            matches!(&found[..], [only] if only.starts_with("unread-spells")),
            "{page}: {found:?}"
        );
    }
}

#[test]
fn what_stands_around_the_fields_does_not_hide_them() {
    let fields = "**Casting Time:** 1 action\n\n**Duration:** 1 round";
    let pages = [
        ("a.md", format!("+++\ntitle = \"Gust\"\n+++\n*1st-level (evocation)*\n\n{fields}\n\nIt blows."), "It blows."),
        ("a.md", format!("# Gust\n%% note %%\n*1st-level, Evocation*\n![](a.png)\n\n{fields}\n\nIt blows."), "It blows."),
        ("a.md", format!("# Gust\n*1st-level evocation*\n\nIt is old.\n\n{fields}\n\nIt blows."), "It is old.\n\nIt blows."),
        ("a.md", format!("# Gust\n*1st-level evocation*\n\n{fields} You blow out every candle."), "You blow out every candle."),
        ("a.md", format!("# Gust\n*1st-level evocation*\n\n{fields}\n\nTargets: all are chilled."), "Targets: all are chilled."),
        ("a.html", "<h1>Gust</h1><h4>Evocation [Air]</h4><table><tr><th>Level:<td>Drd 1<tr><th>Duration:<td>1 round</table><p>It blows.".into(), "It blows."),
        ("a.html", "<h1><a>Gust</a><span>Spell 1</span></h1><a>Air</a><a>Evocation</a><br><b>Traditions</b> primal<br><b>Cast</b> 1 action<br><b>Duration</b> 1 round<hr>It blows.".into(), "It blows."),
    ];
    for (file, page, description) in pages {
        let expected = json!([{
            "name": "Gust", "level": 1, "school": "evocation", "duration": "1 round",
            "description": description,
        }]);
        gives(file, &page, expected);
    }
}

#[test]
fn a_chapter_of_rules_is_no_spell() {
    let rules = "# Spells\n\n### Casting Time\n\nEach spell gives one of these:\n\n### Duration\n\n\
        **Concentration.** It lasts while you think of it.\n\n**Instant.** It is over at once.\n\n";
    gives("a.md", &format!("{rules}{KETTLE}"), json!([{"name": "Kettle Scream"}]));
}
