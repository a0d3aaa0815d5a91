use std::cell::OnceCell;

use compact_str::CompactString;
use foldhash::HashMap;
use spellwright_schema::internal::{NameIndex, did_you_mean};
use spellwright_schema::{Rule, Severity};

use super::example::NPCS;
use super::{Found, Subject, excerpt, references};
use crate::uox3::kinds::{item, loot, npc, npc_list};
use crate::uox3::server::{Category, DfnLine, Integer, KindRef, Library, Target, key_of};
use crate::uox3::syntax::Role;

pub(super) static RULE: Rule = Rule::new(
    "dangling-reference",
    Severity::Warning,
    "A line names a block that does not exist.",
)
.explain(
    "The server skips the line or makes nothing, at most with a message in its log. Each folder \
     is its own namespace, and names match as text in any letter case, so `0xeed` is not \
     `0x0eed`. The GETs of every era are checked. Script and dictionary numbers are checked \
     when the shard's lists of them are found. Names in a folder that the input lacks are not.",
)
.bad(&[(NPCS, "[rat]\n{\nNAME=a rat\n}\n[giant_rat]\n{\nGET=rta\n}\n")])
.good(&[(NPCS, "[rat]\n{\nNAME=a rat\n}\n[giant_rat]\n{\nGET=rat\n}\n")]);

/// The kinds that are mistaken for one another.
static ALIKE: [&[KindRef]; 2] =
    [&[&npc::KIND, &npc_list::KIND], &[&item::KIND, &loot::ITEM_LIST, &loot::LOOT_LIST]];

pub(super) struct Dangling<'a> {
    subject: Subject<'a>,
    entry: &'a DfnLine<'a>,
    name: &'a str,
    wanted: Target,
}

pub(super) fn collect<'a>(subject: Subject<'a>, all: &mut Vec<Dangling<'a>>) {
    for entry in subject.entries() {
        references::visit(subject, entry, &mut |name, wanted| {
            if is_missing(subject.library, name, wanted) {
                all.push(Dangling { subject, entry, name, wanted: wanted.clone() });
            }
        });
    }
}

fn is_missing(library: &Library<'_>, name: &str, wanted: &Target) -> bool {
    let number = || Integer::read(name, library.conventions.reads_octal()).map(|it| it.value);
    let lacks = |table: &Option<HashMap<u32, &str>>, key: Option<u32>| {
        table.as_ref().zip(key).is_some_and(|(table, key)| !table.contains_key(&key))
    };
    match wanted {
        Target::Script => lacks(
            &library.scripts,
            number().and_then(|id| id.try_into().ok()).filter(|&id| id != 0),
        ),
        Target::DictionaryEntry => lacks(&library.dictionary, name.parse().ok()),
        Target::Blocks(kinds) => kinds
            .iter()
            .all(|kind| library.place_of(kind, name).is_none() && library.has(kind.category)),
    }
}

pub(super) fn report<'a>(
    library: &'a Library<'a>,
    all: impl Iterator<Item = Dangling<'a>>,
    found: &mut Found,
) {
    let mut hints = Hints { library, names: HashMap::default(), lost: OnceCell::new() };
    let mut given = HashMap::default();
    for Dangling { subject, entry, name, wanted } in all {
        let shown = excerpt(name);
        let (fault, help) = match wanted {
            _ if name.is_empty() => (
                format!("`{}` has an empty name", excerpt(entry.line)),
                "remove the doubled separator, or add the name".into(),
            ),
            Target::Script => (
                format!("there is no script {shown}"),
                "add it to jse_fileassociations.scp, or correct the number".into(),
            ),
            Target::DictionaryEntry => (
                format!("the dictionary has no entry {shown}"),
                "add one, or write the text itself".into(),
            ),
            Target::Blocks(kinds) => {
                let places: Vec<_> = kinds.iter().map(|&kind| described(kind, shown)).collect();
                let help = given.entry((kinds, key_of(name)));
                let help = help.or_insert_with_key(|(kinds, _)| hints.help(kinds, name));
                (format!("there is no {}", places.join(" or ")), help.clone())
            }
        };
        found.push(subject.report(&RULE, name, fault).help(help));
    }
}

/// "[LOOTLIST gems] in items".
fn described(kind: KindRef, name: &str) -> String {
    format!("[{}] in {}", kind.header_of(name), kind.category.folder())
}

struct Hints<'a> {
    library: &'a Library<'a>,
    /// The names of each kind that has been asked about.
    names: HashMap<KindRef, NameIndex<'a>>,
    lost: OnceCell<LostHeaders>,
}

/// The file and line of each header that the server does not take for one.
type LostHeaders = HashMap<(Category, CompactString), String>;

impl Hints<'_> {
    fn help(&mut self, kinds: &[KindRef], name: &str) -> String {
        let library = self.library;
        if let Some(place) = kinds.iter().find_map(|&kind| self.lost(kind, name)) {
            return format!("the server misses its header at {place}; mend the braces there");
        }
        let alike = ALIKE.into_iter().filter(|alike| kinds.iter().any(|kind| alike.contains(kind)));
        if let Some(&other) = alike.flatten().find(|&&kind| library.place_of(kind, name).is_some())
        {
            return format!("there is {}, which is another kind of block", described(other, name));
        }
        let near = kinds.iter().find_map(|&kind| self.near(kind, name));
        near.unwrap_or_else(|| "add that block, or correct or remove the name".into())
    }

    fn lost(&self, kind: KindRef, name: &str) -> Option<&String> {
        let key = key_of(&kind.header_of(name));
        self.lost.get_or_init(|| lost_headers(self.library)).get(&(kind.category, key))
    }

    fn near(&mut self, kind: KindRef, name: &str) -> Option<String> {
        let library = self.library;
        // A name that is one digit off is another thing, and no slip to guess at.
        if let Some(number) =
            Integer::read(name, false).filter(|it| it.radix == 16 || it.rest.is_empty())
        {
            let padded = format!("{:#06x}{}", number.value, number.rest);
            return library.place_of(kind, &padded).map(|_| format!("did you mean `{padded}`?"));
        }
        let names = self.names.entry(kind).or_insert_with(|| {
            let blocks = library.files.iter().flat_map(|file| &file.blocks);
            let names = blocks.filter(|block| block.kind == kind).map(|block| block.name());
            NameIndex::new(names.filter(|name| !name.starts_with("0x")))
        });
        did_you_mean(name, names.around(name).filter(|other| !wording(other).eq(wording(name))))
    }
}

fn wording(name: &str) -> impl Iterator<Item = u8> {
    name.bytes().filter(|byte| !byte.is_ascii_digit()).map(|byte| byte.to_ascii_lowercase())
}

fn lost_headers(library: &Library<'_>) -> LostHeaders {
    let mut lost = LostHeaders::default();
    for file in &library.files {
        let Some(category) = file.blocks.first().map(|block| block.category) else { continue };
        let is_missed = |role| matches!(role, Role::Outside | Role::BeforeBrace | Role::Entry);
        for line in file.tree.lines().iter().filter(|it| is_missed(it.role())).map(|it| it.code()) {
            if let Some((header, _)) = line.strip_prefix('[').and_then(|rest| rest.split_once(']'))
            {
                let place = || format!("{}:{}", file.file.name, file.span(line).line());
                lost.entry((category, key_of(header.trim_ascii()))).or_insert_with(place);
            }
        }
    }
    lost
}
