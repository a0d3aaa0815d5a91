use spellwright_schema::{Diagnostic, Rule, Severity};

use super::Subject;
use super::example::ITEMS;
use crate::uox3::server::{DfnLine, Shape};

pub(super) static RULE: Rule = Rule::new(
    "list-line-is-tag",
    Severity::Warning,
    "A line of a list is spelt like a tag.",
)
.explain(
    "The server sorts lines into tags and others before it knows what a block is, and a list gets \
     only the others. So an item called `backpack` or a name such as `Rain` vanishes from its \
     list. For an item or an NPC, a weight in front is enough: `1|backpack`.",
)
.bad(&[(ITEMS, "[backpack]\n{\nID=0x0e75\n}\n[ITEMLIST bags]\n{\nbackpack\n}\n")])
.good(&[(ITEMS, "[backpack]\n{\nID=0x0e75\n}\n[ITEMLIST bags]\n{\n1|backpack\n}\n")]);

pub(super) fn check(subject: Subject<'_>, entry: &DfnLine<'_>) -> Option<Diagnostic> {
    entry.misplaced()?;
    let help = match subject.block.kind.table()?.whole_line()?.value.shape {
        Shape::Text => "spell the name another way".into(),
        _ if entry.line.contains('=') => "a list holds no tags; remove it".into(),
        _ => format!("write `1|{}`", entry.line),
    };
    let fault =
        format!("the server takes `{}` for a tag, and leaves it out of the list", entry.key());
    Some(subject.report(&RULE, entry.key(), fault).help(help))
}
