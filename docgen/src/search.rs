//! The search index: every word, with the pages that have it.
//!
//! It is a script, since a page opened from `file://` cannot fetch data. `search.js` reads it, and
//! splits a query into words by the same rule as [`SearchEntry::new`].

use std::fmt::Write;

use foldhash::{HashMap, HashSet};
use spellwright_schema::Spell;

use crate::page::{Block, Facts, Page, PageKind};
use crate::text::Text;
use crate::{Format, prose};

/// What the search knows of one page.
pub(crate) struct SearchEntry {
    /// Its title, the line under that in a list of results, and its file.
    result: [String; 3],
    /// Its distinct words and phrases, each ended by a line break.
    terms: String,
}

impl SearchEntry {
    /// `spell` is the page's subject, if that is a spell.
    pub(crate) fn new(page: &Page, spell: Option<&Spell>) -> Self {
        let about = match page.kind {
            PageKind::Home => "Home".into(),
            _ => Text::join([page.kicker.clone(), page.motto.as_ref().into()], " · ").to_string(),
        };
        let mut text = format!("{} {about} {}", page.title, page.tags.join(" "));
        if let Some(spell) = spell {
            add_spell(&mut text, spell, page);
        }
        // An apostrophe or a combining accent does not end a word.
        let text =
            text.to_lowercase().replace(|it| matches!(it, '\'' | '’' | '\u{300}'..='\u{36f}'), "");
        let phrases = spell.map(phrases).unwrap_or_default();
        let words =
            text.split(|letter: char| !letter.is_alphanumeric()).filter(|it| !it.is_empty());
        let mut terms = String::new();
        for term in words.chain(phrases.iter().map(String::as_str)).collect::<HashSet<_>>() {
            terms.extend([term, "\n"]);
        }
        Self { result: [page.title.clone(), about, Format::Html.file(&page.place)], terms }
    }
}

/// All that a spell's page says, but for its charts and its lists of who casts or sells it.
fn add_spell(text: &mut String, spell: &Spell, page: &Page) {
    for word in spell.verb.as_deref().into_iter().chain(spell.guild()) {
        text.extend([" ", word]);
    }
    add_facts(text, &page.facts);
    for block in page.sections.iter().flat_map(|section| &section.blocks) {
        match block {
            Block::Names(_) | Block::Explorer(_) => {}
            Block::Facts(facts) => add_facts(text, facts),
            _ => text.extend([" ", &prose::words_of(block)]),
        }
    }
}

fn add_facts(text: &mut String, facts: &Facts) {
    for fact in &facts.0 {
        let _ = write!(text, " {}", fact.value);
    }
}

/// "circle 6", "level 3" and "wizard 3", which are searched for as wholes.
fn phrases(spell: &Spell) -> Vec<String> {
    let ranks = [("circle", spell.circle.map(i32::from)), ("level", spell.level)];
    let classes =
        spell.classes.iter().map(|it| (it.as_str(), spell.levels.get(it).copied().or(spell.level)));
    let phrase = |(label, number): (&str, Option<i32>)| {
        let is_one_word = label.chars().all(char::is_alphanumeric);
        number.filter(|_| is_one_word).map(|number| format!("{} {number}", label.to_lowercase()))
    };
    ranks.into_iter().chain(classes).filter_map(phrase).collect()
}

/// The text of `assets/search-index.js`. `terms` has a line for each term, and `postings` one with
/// its pages: the gaps between their positions in `pages`, as decimal numbers parted by spaces.
pub(crate) fn index_script(entries: &[SearchEntry]) -> String {
    // For each term, the last page that had it and the gaps so far.
    let mut postings: HashMap<&str, (usize, String)> = HashMap::default();
    for (page, entry) in entries.iter().enumerate() {
        for term in entry.terms.lines() {
            let (last, gaps) = postings.entry(term).or_default();
            let _ = write!(gaps, "{}{}", if gaps.is_empty() { "" } else { " " }, page - *last);
            *last = page;
        }
    }
    let mut postings: Vec<_> =
        postings.iter().map(|(&term, (_, gaps))| (term, gaps.as_str())).collect();
    postings.sort_unstable();
    let (terms, gaps): (Vec<&str>, Vec<&str>) = postings.into_iter().unzip();
    let pages: Vec<_> = entries.iter().map(|entry| &entry.result).collect();
    let index = serde_json::json!({ "pages": pages, "terms": terms.join("\n"), "postings": gaps.join("\n") });
    format!("spellbook.index = {};\n", index.to_string().replace('<', "\\u003c"))
}
