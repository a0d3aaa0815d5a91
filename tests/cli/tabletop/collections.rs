//! The oddities of collections that have been typed, copied and exported over years.

use serde_json::json;

use super::stat_blocks::gives;
use super::{findings, holding, shown};

const FIELDS: &str = "1st-level evocation\nCasting Time: 1 action\nRange: 30 feet\n";

#[test]
fn a_slip_in_a_label_loses_no_field() {
    for label in ["kj**Duration:**", "kjDuration:", "**Durration:**", "**Durations**:"] {
        let page = format!("## Nap\n{FIELDS}{label} 1 hour\n\nSleep comes.\n");
        gives("a.md", &page, json!([{"duration": "1 hour", "description": "Sleep comes."}]));
    }
}

#[test]
fn page_numbers_and_running_titles_are_removed() {
    let prose = "and the fire goes on\n".repeat(10);
    for footer in ["#", "- # -", "Page # of 99", "The Red Book #", "#\n\n\u{c}CHAPTER 11 | SPELLS"]
    {
        let [one, two, three] = ["41", "42", "43"].map(|page| footer.replace('#', page));
        let text = format!(
            "Spark\n{FIELDS}It burns\n\n{one}\n\n{prose}for ever.\nGlow\n{FIELDS}{two}\n\
             Duration: 1 hour\nIt shines\n{prose}for ever.\n{three}\n"
        );
        let rest = prose.replace('\n', " ") + "for ever.";
        let expected = json!([
            {"name": "Spark", "description": format!("It burns {rest}")},
            {"name": "Glow", "range": "30 feet", "duration": "1 hour", "description": format!("It shines {rest}")},
        ]);
        gives("a.txt", &text, expected);
    }
}

#[test]
fn numbered_names_are_no_page_numbers() {
    let prose = "It comes when you call.\n".repeat(10);
    let text = [1, 2, 3].map(|number| format!("Summon Cat {number}\n{FIELDS}{prose}\n")).concat();
    let names = [1, 2, 3].map(|number| json!({"name": format!("Summon Cat {number}")}));
    gives("a.txt", &text, json!(names));
}

#[test]
fn the_footer_of_a_page_is_no_description() {
    let expected = json!([{"name": "Nap", "description": "Sleep comes."}]);
    let page = format!("## Nap\n{FIELDS}\nSleep comes.\n\n<div class='footnote'>PART 1</div>\n");
    gives("a.md", &page, expected.clone());
    let fields = FIELDS.replace('\n', "<br>");
    let page = format!("<h1>Nap</h1><p>{fields}<p>Sleep comes.</p><div id=footer>Our site</div>");
    gives("a.html", &page, expected);
}

#[test]
fn a_block_titled_as_something_else_is_no_spell() {
    let fields = "Casting Time: 1 action\nRange: 30 feet\n\nIt works.\n\n";
    let page = format!("## Power Word: Mud\n{fields}### Seed: Ward\n{fields}");
    gives("a.md", &page, json!([{"name": "Power Word: Mud", "description": "It works."}]));
}

#[test]
fn a_name_is_read_without_the_notes_beside_it() {
    for (file, title) in [
        ("a.md", "**Bless** (Reversible)"),
        ("a.md", "## Bless [two-actions] Spell 1"),
        ("a.md", "## 2. Bless (reversible)"),
        ("a.md", "# Bless (5e Spell)"),
        ("a.txt", "Bless*"),
        ("a.txt", "Bless (Conjuration/Summoning) Reversible"),
        ("a.txt", "Bless\n(Conjuration/Summoning)\nReversible"),
    ] {
        let page = format!("{title}\nRange: 60 feet\nDuration: 6 rounds\n\nMorale rises.\n");
        gives(file, &page, json!([{"name": "Bless", "range": "60 feet"}]));
    }
}

#[test]
fn a_wrapped_subtitle_keeps_its_classes() {
    let text =
        "Alarm\nLevel 1 Abjuration (Bard, Ranger,\nWizard)\nCasting Time: Action\nRange: Self\n";
    gives("a.txt", text, json!([{"name": "Alarm", "classes": ["bard", "ranger", "wizard"]}]));
}

#[test]
fn bold_labels_share_a_line_without_colons() {
    for gap in [" ", " | ", ", "] {
        let page =
            format!("## Nap\n**Casting Time** 1 action{gap}**Range** 30 ft\n\nSleep comes.\n");
        gives("a.md", &page, json!([{"casting_time": "1 action", "range": "30 ft"}]));
    }
}

#[test]
fn front_matter_has_links_and_tags() {
    let note = "---\nlevel: 2\nschool: \"[[Abjuration]]\"\n\
        classes: [\"[[Wizard]]\", \"[[Classes/Druid|Druid]]\"]\n---\nIce rimes you.\n";
    gives("Ward.md", note, json!([{"school": "abjuration", "classes": ["wizard", "druid"]}]));
    let post = format!("---\ntitle: Nap\ntags: [wizard, cleric (light)]\n---\n{FIELDS}");
    gives("a.md", &post, json!([{"classes": ["wizard", "cleric (light)"]}]));
}

#[test]
fn a_list_of_one_line_spells_is_read_and_a_glossary_is_not() {
    let list = |names: [&str; 4]| {
        let lines =
            names.iter().zip(1..).map(|(name, at)| format!("{at}. **{name}**: It is so.\n"));
        format!("# Spellbooks\n\n{}", lines.collect::<String>())
    };
    let names = ["Adhere", "Anchor", "Babble", "Befuddle"];
    let expected = names.map(|name| json!({"name": name, "description": "It is so."}));
    gives("a.md", &list(names), json!(expected));
    gives("a.md", &list(names).replace(" so.", "\n   so."), json!(expected));
    let glossary = holding("a.md", list(["Scrolls", "Wands", "Duration", "Fumbles"]));
    assert_eq!(shown(&glossary, "a.md", "spell").len(), 0);
}

#[test]
fn a_card_sheet_needs_no_headings() {
    let sheet = "0;Drip;Conjuration cantrip;1 action;60 feet;V, S;Instantaneous;It drips.;Wizard\n\
        1;Bell;1st level Abjuration;1 minute;Touch;V;8 hours;It rings.;Ranger\n";
    let expected = json!([
        {"name": "Drip", "level": 0, "school": "conjuration", "components": "V, S", "classes": ["wizard"]},
        {"name": "Bell", "level": 1, "casting_time": "1 minute", "range": "Touch", "duration": "8 hours", "description": "It rings."},
    ]);
    gives("a.csv", sheet, expected.clone());
    gives("a.csv", &sheet.replace("0;", "0E+00;").replace("1;", "1E+00;"), expected);
    let nameless = holding("a.csv", sheet.replace("Drip", "").replace("Bell", ""));
    assert!(findings(&nameless, "a.csv")[0].starts_with("unknown-table"));
}

#[test]
fn sheets_in_other_languages_name_their_spells() {
    let expected = json!([{"name": "Luz", "level": 0, "classes": ["bardo", "mago"]}]);
    gives("a.csv", "Conjuro,Nivel,Clases\nLuz,Truco,Bardo y Mago\n", expected);
    gives("a.csv", "Zaubername;Grad\nLicht;1\n", json!([{"name": "Licht", "level": 1}]));
}

#[test]
fn records_keep_fields_under_properties_and_short_materials() {
    let record = json!([{"name": "Aid", "properties":
        {"Level": 2, "School": "Abjuration", "Components": ["v", "m"], "Material": "wax"}}]);
    let expected = json!([{"name": "Aid", "level": 2, "components": "V, M (wax)"}]);
    gives("a.json", &record.to_string(), expected);
}

#[test]
fn a_numbered_item_may_start_with_a_number() {
    let folder = holding("a.md", "**d4 Finds**\n\n1 Dust\n2 20 arrows\n3 1d4 rats\n4 - 1d6 bats\n");
    assert_eq!(findings(&folder, "a.md"), [""; 0]);
    for (value, text) in [("2", "20 arrows"), ("3", "1d4 rats"), ("4", "1d6 bats")] {
        let roll = folder.run(&["roll", "a.md", "--value", value, "--json"]).exits(0).json();
        assert_eq!(roll["cells"][0]["text"], text);
    }
}

#[test]
fn a_link_to_a_block_finds_the_table_above_it() {
    let note = "## Sky\n| d1 | Sky |\n|-|-|\n| 1 | `dice: [[a#^gust]]` |\n^sky\n\n\
        ## Wind\n| d1 | Wind |\n|-|-|\n| 1 | Gale |\n\n^gust\n";
    let folder = holding("a.md", note);
    folder.run(&["convert", "a.md", "-o", "pack"]).exits(0);
    for input in ["a.md", "pack"] {
        let roll = folder.run(&["roll", input, "sky", "--json"]).exits(0).json();
        assert_eq!(roll["cells"][0]["result"], "Gale", "{input}");
    }
}

#[test]
fn the_lines_under_a_name_give_its_level_school_and_classes() {
    let fields = "\nRange: 60 feet\nDuration: 6 rounds\n\nMorale rises.\n";
    gives("a.txt", &format!("Bless\n(Alteration){fields}"), json!([{"school": "alteration"}]));
    let page = format!("## Bless\n*Level 2 Abjuration*\n*Bard, Cleric*{fields}");
    gives("a.md", &page, json!([{"classes": ["bard", "cleric"], "description": "Morale rises."}]));
    let title = "<h1>Bless <span>[two-actions]</span><span>Spell 3</span></h1>";
    let expected = json!([{"name": "Bless", "level": 3, "casting_time": "two actions"}]);
    gives("a.html", &format!("{title}{}", fields.replace('\n', "<br>")), expected);
}

#[test]
fn headings_under_levels_are_spells_without_fields() {
    let page = "# Wizard Spells\n## Cantrips\n### Light\nIt glows.\n### Servant\nIt serves.\n\
        ## 1st Level Spells\n### Alarm\nIt rings.\n### Missile\nIt flies.\n";
    let spells = [("Light", 0), ("Servant", 0), ("Alarm", 1), ("Missile", 1)];
    let expected =
        spells.map(|(name, at)| json!({"name": name, "level": at, "classes": ["wizard"]}));
    gives("a.md", page, json!(expected));
}

#[test]
fn a_record_may_hold_a_stat_block_or_actions() {
    let lines = ["*2nd-level abjuration*", "**Range:** 30 feet", "It bolsters."];
    let book = json!({"Spell Descriptions": {"Aid": {"content": lines}}});
    let expected =
        json!([{"name": "Aid", "level": 2, "range": "30 feet", "description": "It bolsters."}]);
    gives("a.json", &book.to_string(), expected);

    let item = "name: Aid\ntype: spell\nsystem:\n  level: 2\n  actions:\n    \
        - activation: {type: standard, cost: 1}\n      duration: {units: spec, value: 1 round/level}\n      \
        range: {units: touch}\n";
    let expected = json!([{"casting_time": "1 standard action", "duration": "1 round/level", "range": "Touch"}]);
    gives("a.yaml", item, expected);
}
