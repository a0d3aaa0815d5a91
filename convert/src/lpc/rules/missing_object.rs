use spellwright_schema::{Diagnostic, Rule, Severity, Span, Spell};

use super::example::{FORM, FORM_PATH, OBJECT};
use crate::lpc::code::Object;
use crate::lpc::tree::{Resolved, Tree};

pub(super) static RULE: Rule = Rule::new(
    "missing-object",
    Severity::Warning,
    "A form, or a call of `add_spell`, names an LPC file that does not exist.",
)
.explain(
    "The spell has moved or is gone. This is only checked when the input holds LPC source, and \
     only for paths in the part of the mudlib that the input covers.",
)
.bad(&[
    OBJECT,
    (
        FORM_PATH,
        "Name:   Mist\nObject: /d/Moor/old/mist.c\nCost:   20 mana\nSkills: Water, Illusion\n",
    ),
])
.good(&[OBJECT, FORM]);

pub(crate) fn of_form(spell: &Spell, tree: &Tree) -> Vec<Diagnostic> {
    let span = spell.origin.span_of("objects");
    let faults =
        spell.objects.iter().map(|path| fault(path, &spell.origin.file, span.clone(), tree));
    faults.flatten().collect()
}

pub(crate) fn of_book(book: &Object, tree: &Tree) -> Vec<Diagnostic> {
    let mut seen = foldhash::HashSet::default();
    let adds = book.adds.iter().filter(|(path, _)| path.contains('/') && seen.insert(path));
    adds.filter_map(|(path, span)| fault(path, tree.name(book.file), span.clone(), tree)).collect()
}

fn fault(path: &str, from: &str, span: Option<Span>, tree: &Tree) -> Option<Diagnostic> {
    (tree.resolve(path, from) == Resolved::Missing).then(|| {
        let help = match tree.namesakes(path) {
            [only] => format!("did you mean `{}`?", tree.mud_path(tree.name(*only))),
            _ => "correct the path, or remove this if the spell is gone".into(),
        };
        RULE.at(span, format!("the object `{path}` does not exist")).help(help)
    })
}
