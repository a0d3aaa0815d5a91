//! A spell's description and its source's other columns, with nothing said twice.

use foldhash::{HashMap, HashSet};
use spellwright_schema::{Components, Spell};

use crate::page::{Block, Facts};
use crate::prose;
use crate::words::{capitalised, spaced};

/// A longer value gets a heading of its own.
const LONGEST_FACT: usize = 200;
/// A lone column of 0 and 1 may be a count, unless it has this many values.
const FEWEST_BITS: usize = 10;
/// The labels of a stat block that are no columns of their own.
const USUAL_LABELS: &str = "school level casting time components range area duration saving throw";

/// The columns that hold only a yes or a no, by system and heading.
pub(crate) struct FlagColumns<'a>(HashSet<(&'a str, &'a str)>);

/// Whether a value is a yes, if it is a yes or a no.
fn truth(value: &str) -> Option<bool> {
    let is_any = |words: &[&str]| words.iter().any(|word| value.trim().eq_ignore_ascii_case(word));
    let is_yes = is_any(&["1", "yes", "y", "true", "x", "✓", "✔"]);
    (is_yes || is_any(&["0", "no", "n", "false", ""])).then_some(is_yes)
}

impl<'a> FlagColumns<'a> {
    pub(crate) fn of(spells: &'a [Spell]) -> Self {
        // For each column that may still be a flag, how many of its values are digits.
        let mut columns: HashMap<(&str, &str), Option<usize>> = HashMap::default();
        for spell in spells {
            for (heading, value) in &spell.fields {
                let bits = columns.entry((&spell.system, heading)).or_insert(Some(0));
                let is_bit = matches!(value.trim(), "0" | "1");
                *bits = truth(value).and(*bits).map(|bits| bits + usize::from(is_bit));
            }
        }
        let mut bit_columns: HashMap<&str, usize> = HashMap::default();
        for (column, _) in columns.iter().filter(|(_, bits)| **bits > Some(0)) {
            *bit_columns.entry(column.0).or_default() += 1;
        }
        let is_flag = |system, bits| bits == 0 || bits >= FEWEST_BITS || bit_columns[system] > 1;
        let flags =
            columns.iter().filter(|(it, bits)| bits.is_some_and(|bits| is_flag(it.0, bits)));
        Self(flags.map(|(&column, _)| column).collect())
    }

    fn has(&self, spell: &Spell, heading: &str) -> bool {
        self.0.contains(&(spell.system.as_str(), heading))
    }

    /// The flags that a spell has set, in words.
    pub(crate) fn tags(&self, spell: &Spell) -> impl Iterator<Item = String> {
        let is_set = move |(heading, value): &(&String, &String)| {
            truth(value) == Some(true) && self.has(spell, heading)
        };
        spell.fields.iter().filter(is_set).map(|(heading, _)| spaced(heading).to_lowercase())
    }
}

/// What a spell's source says of it in words.
#[derive(Default)]
pub(crate) struct Details {
    pub(crate) description: Vec<Block>,
    /// The short values of other columns.
    pub(crate) facts: Facts,
    /// The long ones, each with its heading.
    pub(crate) passages: Vec<(String, Vec<Block>)>,
}

fn words(text: &str) -> impl Iterator<Item = String> {
    text.split(|it: char| !it.is_alphanumeric()).filter(|it| !it.is_empty()).map(str::to_lowercase)
}

fn words_in(blocks: &[Block]) -> HashSet<String> {
    let mut all = HashSet::default();
    blocks.iter().for_each(|block| all.extend(words(&prose::words_of(block))));
    all
}

/// The percentage of `these` that are among `those`.
fn shared(these: &HashSet<String>, those: &HashSet<String>) -> usize {
    (100 * these.intersection(those).count()).checked_div(these.len()).unwrap_or(100)
}

impl Details {
    pub(crate) fn of(spell: &Spell, flags: &FlagColumns<'_>) -> Self {
        let description = prose::blocks(spell.description.as_deref().unwrap_or_default());
        let mut details = Self { description, ..Self::default() };
        let is_idle = |heading, value: &str| flags.has(spell, heading) || value == spell.title();
        let mut own: Option<HashSet<String>> = None;
        let mut repeats = Vec::new();
        for (heading, value) in spell.fields.iter().filter(|(it, value)| !is_idle(it, value)) {
            let blocks = prose::blocks(value);
            let length = spell.description.as_ref().map_or(usize::MAX, String::len);
            if value.len() >= length / 2 {
                let own = own.get_or_insert_with(|| words_in(&details.description));
                let theirs = words_in(&blocks);
                let (kept, is_all) = (shared(own, &theirs), shared(&theirs, own) >= 90);
                if !own.is_empty() && kept >= 90 && (is_all || own.len() >= 5) {
                    // The same words with markup are the better description.
                    let is_marked_up = kept >= 97 && is_all && value.contains("</");
                    repeats.push((heading, blocks, is_marked_up));
                    continue;
                }
            }
            details.add(heading, blocks);
        }
        if let Some(at) = repeats.iter().position(|repeat| repeat.2) {
            details.description = repeats.remove(at).1;
        }
        if !repeats.is_empty() {
            let known = details.known_words(spell);
            for (heading, mut blocks, _) in repeats {
                blocks.retain(|it| shared(&words_in(std::slice::from_ref(it)), &known) < 80);
                // A heading goes with the text under it.
                let is_heading = |block: &Block| matches!(block, Block::Subheading(_));
                blocks.reverse();
                blocks.dedup_by(|earlier, later| is_heading(earlier) && is_heading(later));
                blocks.reverse();
                blocks.pop_if(|last| is_heading(last));
                details.add(heading, blocks);
            }
        }
        details.facts.0.sort_by_key(|fact| fact.long);
        details
    }

    /// The fields in which one class's row differs.
    pub(crate) fn of_class<'f>(fields: impl IntoIterator<Item = (&'f String, &'f String)>) -> Self {
        let mut details = Self::default();
        fields.into_iter().for_each(|(heading, value)| details.add(heading, prose::blocks(value)));
        details
    }

    fn add(&mut self, heading: &str, blocks: Vec<Block>) {
        let label = capitalised(&spaced(heading));
        match &blocks[..] {
            [] => {}
            [Block::Paragraph(text)] if text.to_string().len() <= LONGEST_FACT => {
                self.facts.add(&label, text.clone());
            }
            _ => self.passages.push((label, blocks)),
        }
    }

    /// The words that the spell's page has anyway.
    fn known_words(&self, spell: &Spell) -> HashSet<String> {
        let mut known = words_in(&self.description);
        self.passages.iter().for_each(|(_, blocks)| known.extend(words_in(blocks)));
        self.facts.0.iter().for_each(|fact| known.extend(words(&fact.value.to_string())));
        let levels = spell.levels.values().chain(&spell.level).map(i32::to_string);
        known.extend(levels);
        let components = match &spell.components {
            Some(Components::List(things)) => things.as_slice(),
            Some(Components::Text(text)) => std::slice::from_ref(text),
            None => &[],
        };
        let texts = [
            &spell.school,
            &spell.casting_time,
            &spell.range,
            &spell.area,
            &spell.duration,
            &spell.saving_throw,
            &spell.higher_levels,
        ];
        let texts = texts.into_iter().flatten().chain(components).chain(&spell.classes);
        let texts = texts.chain(spell.fields.keys()).map(String::as_str);
        known.extend(texts.chain([spell.title(), USUAL_LABELS]).flat_map(words));
        known
    }
}

/// The text of a spell's form without its description, which the page has already.
pub(crate) fn form(spell: &Spell) -> Option<String> {
    let (form, description) = (spell.text.as_deref()?, spell.description.as_deref().unwrap_or(""));
    let cut = || {
        let mut lines = description.lines().map(str::trim).filter(|line| !line.is_empty());
        let first = lines.next()?;
        let start = form.find(first)?;
        let end = lines.try_fold(start + first.len(), |at, line| {
            let rest = form[at..].trim_start();
            rest.starts_with(line).then(|| form.len() - rest.len() + line.len())
        })?;
        Some((&form[..start], &form[end..]))
    };
    match cut() {
        Some((before, after)) if before.trim().is_empty() && after.trim().is_empty() => None,
        Some((before, after)) => Some(format!("{before}(see above){after}")),
        None => Some(form.into()),
    }
}

/// A form without the lines that hold only paths of the mudlib, with or without a label.
pub(crate) fn without_paths(form: &str) -> String {
    let is_path = |word: &str| word.starts_with(['/', '~']) && word[1..].contains('/');
    let is_kept = |line: &&str| {
        let value = line.split_once(':').map_or(*line, |(_, value)| value);
        let mut words = value.split_whitespace().peekable();
        words.peek().is_none() || !words.all(is_path)
    };
    form.lines().filter(is_kept).collect::<Vec<_>>().join("\n")
}
