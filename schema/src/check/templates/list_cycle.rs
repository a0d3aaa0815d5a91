use crate::check::cycles::for_each_cycle;
use crate::check::example::MANIFEST;
use crate::check::{Context, Found};
use crate::{Id, Rule, Severity, Stored};

const FILE: &str = "templates/loots/gems.toml";

pub(super) static RULE: Rule =
    Rule::new("list-cycle", Severity::Warning, "A list contains itself.")
        .explain(
            "A draw that lands on such an entry starts again, and may never end. Moongate refuses \
             to load it. Remove the entry that closes the loop.",
        )
        .bad(&[
            MANIFEST,
            (FILE, "[[loot]]\nid = \"gems\"\nentries = [{ loot_template_id = \"gems\" }, {}]\n"),
        ])
        .good(&[MANIFEST, (FILE, "[[loot]]\nid = \"gems\"\nentries = [{}]\n")]);

pub(super) fn check(context: &Context<'_>, found: &mut Found) {
    let pack = context.pack;
    search(context, &pack.loots, "entries", found, |list, at| {
        Some(list.entries.get(at)?.loot_template_id.as_ref())
    });
    search(context, &pack.npc_lists, "entries", found, |list, at| {
        Some(list.entries.get(at)?.npc_list_id.as_ref())
    });
    search(context, &pack.food_lists, "includes", found, |list, at| {
        list.includes.get(at).map(Some)
    });
}

/// `nested` gives the list that an entry names, if it names one, and `None` past the last entry.
fn search<T: Stored>(
    context: &Context<'_>,
    lists: &[T],
    field: &str,
    found: &mut Found,
    nested: impl Fn(&T, usize) -> Option<Option<&Id<T>>>,
) {
    let position = |id: &Id<T>| context.index.position(T::KIND, None, id);
    let target = |at: usize, entry| Some(nested(&lists[at], entry)?.and_then(position));
    for_each_cycle(lists.len(), target, |at, entry, inner| {
        let (name, inner) = (lists[at].address(), lists[inner].id());
        let message = format!("{name} contains itself, through its entry `{inner}`");
        let fault = RULE.on(&lists[at], &format!("{field}.{entry}"), message);
        found.push(fault.help("remove that entry"));
    });
}
