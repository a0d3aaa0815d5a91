//! Lines that still name a block that `--prune` removes. The pack's own check cannot see them,
//! since they belong to another era or to a block that is only kept as text.

use spellwright_schema::InputError;

use super::files::refusal;
use crate::Loss;
use crate::uox3::lint::references;
use crate::uox3::server::{Library, Target};

/// A loss for each name that has its block `before` the edits and none `after` them. Such a name
/// in a GET is an error, since its heir would lose all that it inherits.
pub(super) fn broken_references<'a>(
    before: &Library<'_>,
    after: &'a Library<'a>,
) -> Result<Vec<Loss>, InputError> {
    let mut losses = Vec::new();
    for user in after.blocks().filter(|user| !user.block.is_replaced()) {
        for entry in &user.block.entries {
            let mut removed = None;
            references::visit(user, entry, &mut |name, target| {
                if let Target::Blocks(kinds) = target
                    && kinds.iter().all(|&kind| after.place_of(kind, name).is_none())
                    && kinds.iter().any(|&kind| before.place_of(kind, name).is_some())
                {
                    removed = Some(name);
                }
            });
            let Some(name) = removed else { continue };
            let (file, header) = (&user.file.file.name, user.block.header);
            let detail = format!("`{}` names `{name}`, which --prune removes", entry.line);
            if entry.tag().is_some_and(|tag| tag.is_get()) {
                return Err(refusal(file, format_args!("in [{header}], {detail}")));
            }
            let record = format!("block `{header}`");
            losses.push(Loss { record, field: "(reference)".into(), detail });
        }
    }
    Ok(losses)
}
