//! Markdown, HTML and plain text in descriptions, and the columns beside them.

use scraper::Html;

use super::links::select;
use super::page;
use crate::support::Folder;

/// A pack of spells `s0`, `s1` and so on, with a description and more lines of TOML for each.
pub(super) fn pack_of(spells: &[(&str, &str)]) -> Folder {
    let spell = |(at, (description, more)): (usize, &(&str, &str))| {
        let description = serde_json::Value::from(*description);
        format!(
            "[[spell]]\nkey = \"s{at}\"\nsystem = \"d20\"\ndescription = {description}\n{more}\n"
        )
    };
    Folder::with(&[
        ("pack/pack.toml", "format = 1"),
        ("pack/data/systems/d20.toml", "rules = \"none\""),
        ("pack/data/spells.toml", &spells.iter().enumerate().map(spell).collect::<String>()),
    ])
}

/// Each spell's page as HTML, then as Markdown.
fn pages_of(spells: &[(&str, &str)]) -> Vec<[Html; 2]> {
    let folder = pack_of(spells);
    folder.run(&["docs", "pack", "-o", "html"]).exits(0);
    folder.run(&["docs", "pack", "--format", "markdown", "-o", "md"]).exits(0);
    let both = |at| ["html", "md"].map(|it| page(&folder, &format!("{it}/spells/d20/s{at}.{it}")));
    (0..spells.len()).map(both).collect()
}

fn trimmed(page: &Html, selector: &str) -> Vec<String> {
    select(page, selector).iter().map(|text| text.trim().into()).collect()
}

#[test]
fn markdown_and_html_are_rendered_alike_in_both_formats() {
    let markdown = "Deals **2d6** with *flair*.\n\n3. Kindle\n4. Throw\n\n| d2 | Fate |\n|---|---|\n| 1 | Ash |";
    let html = "<P>Deals <B>2d6</B> with <i class=x>flair</i>.</P><ol start=3><li>Kindle<li>Throw</ol>\
                <table><tr><th>d2<th>Fate<tr><td>1<td>Ash</table>";
    for page in pages_of(&[(markdown, ""), (html, "")]).iter().flatten() {
        assert_eq!(select(page, "p strong, p em"), ["2d6", "flair"]);
        assert_eq!(trimmed(page, "ol[start='3'] li"), ["Kindle", "Throw"]);
        assert_eq!(trimmed(page, "th, td"), ["d2", "Fate", "1", "Ash"]);
    }
}

#[test]
fn wrapped_lines_are_joined_and_paragraphs_are_not() {
    let wrapped = "A splinter leaves the hand of the caster and buries\r\n\
                   itself in a foe, however thick his armour may be.\r\n\
                   It burns there.\r\nIt cannot be cast twice.";
    let indented =
        "You call a wind.\n    It lasts 2*level rounds, or 3*level at sea.\n\tType gust <target>.";
    let pages = pages_of(&[(wrapped, ""), (indented, "")]);
    assert_eq!(
        select(&pages[0][0], "section p"),
        [
            "A splinter leaves the hand of the caster and buries itself in a foe, however thick his \
             armour may be. It burns there.",
            "It cannot be cast twice."
        ]
    );
    assert_eq!(
        select(&pages[1][0], "section p"),
        ["You call a wind.", "It lasts 2*level rounds, or 3*level at sea.", "Type gust <target>."]
    );
}

#[test]
fn hostile_markup_in_a_description_does_nothing() {
    let deep = format!("{}safe", "<div><b>".repeat(3000));
    let quoted = format!("{} safe", ">".repeat(30_000));
    let attacks = [
        "<script>alert(1)</script>safe <img src=x onerror=alert(1)>",
        "<p onclick=alert(1) style='position:fixed'>safe</p><style>*{display:none}</style>",
        "[safe](javascript:alert(1)) ![x](http://example.invalid/x.png) <a href=javascript:alert(1)>a</a>",
        "<svg onload=alert(1)></svg><iframe src=x></iframe><form action=x><input name=q></form> safe",
        "&lt;script&gt;alert(1)&lt;/script&gt; safe `</code><img src=x>` {{ 7 }}",
        "<table><tr><td colspan=999999999>safe | [x](y)</td></tr></table><script src=x>",
        &deep,
        &quoted,
    ];
    let pages = pages_of(&attacks.map(|attack| (attack, "")));
    let active = "section :is(script, style, img, svg, iframe, form, input, a), [onclick], [onerror], [style]";
    for (at, [html, markdown]) in pages.iter().enumerate() {
        assert_eq!(select(html, active), [""; 0], "{at}");
        assert_eq!(
            select(markdown, "script, style, img, svg, iframe, form, [onclick]"),
            [""; 0],
            "{at}"
        );
        assert_eq!(select(markdown, "a:not([href$='.md'])"), [""; 0], "{at}");
        assert!([html, markdown].iter().all(|it| select(it, "body")[0].contains("safe")), "{at}");
    }
}

#[test]
fn a_description_is_shown_once_and_flags_become_tags() {
    let plain = "An arrow of acid springs from your hand, as with acid splash.";
    let marked = "<p>An arrow of acid springs from your hand, as with <i>acid splash</i>.</p>";
    let fields = format!(
        "name = \"Arrow\"\nrange = \"long\"\n[spell.fields]\nacid = \"1\"\nfire = \"0\"\nid = \"1\"\n\
         linktext = \"Arrow\"\nformatted = \"{marked}\"\n\
         full_text = \"<link rel=x href=y><h5><b>Range</b> long</h5><h4>{marked}</h4><p>Dwarves brew it.</p><h5>LORE</h5>\""
    );
    let other = "[spell.fields]\nacid = \"0\"\nfire = \"1\"\nid = \"2\"";
    let form = "text = \"Name: Glow\\nDescription: It glows\\n   softly.\\nCost: 5\"";
    let pages = pages_of(&[(plain, &fields), ("Burns.", other), ("It glows\nsoftly.", form)]);
    let arrow = &pages[0][0];
    assert_eq!(select(arrow, "main")[0].matches("springs from").count(), 1);
    assert_eq!(select(arrow, "section em"), ["acid splash"]);
    assert_eq!(select(arrow, ".tags li"), ["acid"]);
    assert_eq!(select(arrow, "section dd"), ["1", "Dwarves brew it."]);
    assert_eq!(trimmed(&pages[2][0], "pre"), ["Name: Glow\nDescription: (see above)\nCost: 5"]);
}
