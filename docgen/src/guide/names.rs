//! Names for records that have none, or that share one.

use foldhash::{HashMap, HashSet};
use spellwright_schema::{Origin, Pack};

/// Words that ids often run together, for a pack whose own names do not have them.
const COMMON_WORDS: &str = "ancient archer armed armor armour axe bear black blue bone brigand \
    brown captain champion chief club copper crafted daemon dark demon dragon drake dull elder elemental \
    female fire frost gargoyle giant goblin gold golem gray great greater green grey guard halloween \
    horse ice iron king knight lesser lich lizardman lord mace mage male orc queen ratman red rider \
    savage scout serpent shadow shaman silver skeleton spear spider summon sword town troll \
    warrior white wolf zombie";

/// The endings that UOX3's data gives to the ids of one era's templates.
pub(crate) const ERA_SUFFIXES: [&str; 11] =
    ["uo", "t2a", "uor", "td", "lbr", "aos", "se", "ml", "sa", "hs", "tol"];

const SHORTEST_WORD: usize = 3;
/// A longer run of letters is left whole, which bounds the work of splitting it.
const LONGEST_COMPOUND: usize = 40;

/// The words that a pack's names use, by which `ancientlich` is read as "ancient lich".
pub(crate) struct Vocabulary(HashSet<String>);

impl Vocabulary {
    pub(crate) fn new(pack: &Pack) -> Self {
        let mobiles = pack.mobiles.iter().flat_map(|mobile| [&mobile.name, &mobile.title]);
        let names: HashSet<&str> = (mobiles.flatten().map(String::as_str))
            .chain(pack.items.iter().filter_map(|item| item.name.as_deref()))
            .chain(pack.name_lists.iter().map(|list| list.id.as_str()))
            .chain([COMMON_WORDS])
            .collect();
        let words = names.iter().flat_map(|name| name.split(|it: char| !it.is_alphabetic()));
        Self(words.filter(|word| word.len() >= SHORTEST_WORD).map(str::to_lowercase).collect())
    }

    /// An id as words, without graphic numbers or a mark of era or gender.
    pub(crate) fn name_from_id(&self, id: &str) -> String {
        let id = id.to_lowercase();
        let words = self.words_of(&id);
        let bare = match words.as_slice() {
            ["male" | "female", rest @ ..] if !rest.is_empty() => rest,
            all => all,
        };
        if bare.is_empty() { "unnamed".into() } else { bare.join(" ") }
    }

    fn words_of<'i>(&self, id: &'i str) -> Vec<&'i str> {
        let parts = id.split(['_', '-', ' ']).filter(|part| !part.is_empty());
        let words = parts.enumerate().flat_map(|(at, part)| match part {
            "m" if at == 0 => vec!["male"],
            "f" if at == 0 => vec!["female"],
            _ if part.starts_with("0x") || (at > 0 && ERA_SUFFIXES.contains(&part)) => Vec::new(),
            _ => self.split(part),
        });
        words.collect()
    }

    /// The fewest known words that make up `compound`. Failing that, it is split before or after
    /// one common word.
    fn split<'i>(&self, compound: &'i str) -> Vec<&'i str> {
        if !compound.is_ascii() || compound.len() > LONGEST_COMPOUND {
            return vec![compound];
        }
        // For each length, the best split of the compound's start.
        let mut best: Vec<Option<Vec<&str>>> = vec![Some(Vec::new())];
        for end in 1..=compound.len() {
            let ending_at = |start: usize| {
                let (before, word) = (best[start].as_ref()?, &compound[start..end]);
                self.0.contains(word).then(|| [before.as_slice(), &[word]].concat())
            };
            let shortest = (0..end).filter_map(ending_at).min_by_key(Vec::len);
            best.push(shortest);
        }
        let around = |word: &str| {
            let rest = compound.len().checked_sub(word.len()).filter(|&it| it >= SHORTEST_WORD)?;
            let joint = compound.ends_with(word).then_some(rest);
            let (head, tail) =
                compound.split_at(joint.or(compound.starts_with(word).then_some(word.len()))?);
            Some(vec![head, tail])
        };
        let long_words =
            || COMMON_WORDS.split_whitespace().filter(|word| word.len() > SHORTEST_WORD);
        best.pop().flatten().or_else(|| long_words().find_map(around)).unwrap_or(vec![compound])
    }

    /// Makes equal names distinct. A name gains the words that only some of the ids have, as in
    /// "dragon (red)"; failing those a trait, as in "table (15 gp)"; and failing that a number.
    pub(crate) fn tell_apart<'n>(&self, all: impl Iterator<Item = Namesake<'n>>) {
        let mut by_name: HashMap<String, Vec<Namesake<'n>>> = HashMap::default();
        all.for_each(|it| by_name.entry(it.name.to_lowercase()).or_default().push(it));
        for (shared, group) in by_name.into_iter().filter(|(_, group)| group.len() > 1) {
            let remarks = self.words_that_differ(&shared, &group);
            let mut by_remark: HashMap<String, Vec<Namesake<'n>>> = HashMap::default();
            for (namesake, remark) in group.into_iter().zip(remarks) {
                by_remark.entry(remark).or_default().push(namesake);
            }
            for (remark, alike) in by_remark {
                let traits = telling_traits(&alike);
                for (namesake, own) in alike.into_iter().zip(traits) {
                    let first = Some(remark.clone()).filter(|it| !it.is_empty());
                    let parts: Vec<String> = first.into_iter().chain(own).collect();
                    if !parts.is_empty() {
                        namesake.name.push_str(&format!(" ({})", parts.join(", ")));
                    }
                }
            }
        }
    }

    /// For each record, the words of its id that neither the `shared` name nor every other id has.
    /// A word that the pack's names lack counts only in an id such as `zorgath_enraged`, which
    /// spells the name out too.
    fn words_that_differ(&self, shared: &str, group: &[Namesake<'_>]) -> Vec<String> {
        let is_shared = |word: &str| shared.split(' ').any(|it| it.starts_with(word));
        let telling_words = |namesake: &Namesake<'_>| -> Vec<String> {
            let id = namesake.id.to_lowercase();
            let is_spelt_out = id.split('_').any(|it| it.len() >= SHORTEST_WORD && is_shared(it))
                && !id.contains("0x");
            let is_a_part = |word: &str| {
                word.len() > SHORTEST_WORD
                    && word.chars().all(char::is_alphabetic)
                    && id.split('_').any(|part| part == word)
            };
            let is_known = |word: &str| self.0.contains(word) || (is_spelt_out && is_a_part(word));
            let words = self.words_of(&id).into_iter().filter(|it| is_known(it) && !is_shared(it));
            words.map(|word| if word == "summon" { "summoned" } else { word }.into()).collect()
        };
        let words: Vec<Vec<String>> = group.iter().map(telling_words).collect();
        let common: Vec<&String> =
            words[0].iter().filter(|word| words.iter().all(|own| own.contains(word))).collect();
        let remark = |own: &Vec<String>| {
            let own = own.iter().filter(|word| !common.contains(word));
            own.map(String::as_str).collect::<Vec<_>>().join(" ")
        };
        words.iter().map(remark).collect()
    }
}

/// A record whose name others may have too.
pub(crate) struct Namesake<'n> {
    pub(crate) name: &'n mut String,
    /// Empty for a record that should keep its name as it is.
    pub(crate) id: String,
    /// Facts that may tell it from the others, in the same order for all.
    pub(crate) traits: Vec<Option<String>>,
}

/// Each record's value of the first trait in which they all differ, or else its number.
fn telling_traits(alike: &[Namesake<'_>]) -> Vec<Option<String>> {
    if alike.len() == 1 {
        return vec![None];
    }
    let values = |at: usize| -> Vec<Option<String>> {
        alike.iter().map(|it| it.traits.get(at).cloned().flatten()).collect()
    };
    let all_differ =
        |all: &Vec<Option<String>>| all.iter().collect::<HashSet<_>>().len() == all.len();
    let count = alike.iter().map(|it| it.traits.len()).max().unwrap_or(0);
    let number = |(number, it): (usize, &Namesake<'_>)| {
        (number > 1 || !it.id.is_empty()).then(|| format!("type {number}"))
    };
    let numbers = || (1..).zip(alike).map(number).collect();
    (0..count).map(values).find(all_differ).unwrap_or_else(numbers)
}

/// A name as written, without its article. `#` stands for the client's name, which no pack has.
pub(crate) fn written_name(name: Option<&str>) -> Option<&str> {
    let name = name.map(str::trim).filter(|name| !matches!(*name, "" | "#"))?;
    let mut bare = ["a ", "an ", "the ", "A ", "An "].iter().filter_map(|it| name.strip_prefix(it));
    Some(bare.next().unwrap_or(name).trim())
}

/// The comment on a record's header, if it is short enough to be a label, as in
/// `[REGION 23] // moongates`.
pub(crate) fn label_in_comment(origin: &Origin) -> Option<&str> {
    const MOST_WORDS: usize = 6;
    let comment = origin.comments.on("").last()?.lines().last()?.trim();
    let is_label = comment.starts_with(char::is_alphabetic)
        && comment.split_whitespace().nth(MOST_WORDS).is_none()
        && comment.chars().all(|it| it.is_alphanumeric() || " '-/()".contains(it))
        && !["TODO", "FIXME"].iter().any(|mark| comment.to_uppercase().contains(mark));
    is_label.then_some(comment)
}
