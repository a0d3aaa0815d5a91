//! Taking the fields that name other records.

use spellwright_schema::{Id, Item, Span, Stored};

use super::{Dangling, Fields};

impl Fields<'_, '_> {
    /// The record that `id`, from the field that was taken last, names. If there is none, that is
    /// noted.
    pub(in crate::moongate::read) fn follow<T: Stored>(&mut self, id: &str) -> Option<Id<T>> {
        let found = self.ids().find(T::KIND, id);
        if found.is_none() {
            self.notes.dangling.push(Dangling {
                kind: T::KIND,
                id: id.into(),
                at: self.at.clone(),
            });
        }
        found.map(Id::from)
    }

    /// As [`Self::follow`], keeping an id that leads nowhere under `legacy`.
    pub(in crate::moongate::read) fn follow_or_keep<T: Stored>(
        &mut self,
        key: &str,
        id: &str,
    ) -> Option<Id<T>> {
        self.follow(id).or_else(|| {
            self.keep(&format!("{}{key}", self.path), id);
            None
        })
    }

    pub(in crate::moongate::read) fn reference<T: Stored>(
        &mut self,
        key: &'static str,
    ) -> Option<Id<T>> {
        let id: String = self.get(key)?;
        self.follow_or_keep(key, &id)
    }

    /// A reference to a reagent or a scroll, for which a preset's item can stand in.
    pub(in crate::moongate::read) fn magic_item(&mut self, key: &'static str) -> Option<Id<Item>> {
        self.require(&[key]);
        let id: String = self.get(key)?;
        match self.ids().classic(&id) {
            Some(classic) => self.follow(&id).or_else(|| Some(classic.clone())),
            None => self.follow_or_keep(key, &id),
        }
    }

    /// A list of references, each with its place.
    pub(in crate::moongate::read) fn placed_references<T: Stored>(
        &mut self,
        key: &'static str,
    ) -> Option<Vec<(Id<T>, Span)>> {
        let mut found = Vec::new();
        for node in self.nodes(key)? {
            let at = self.point_at(&node);
            match node.get_ref().as_str() {
                Some(id) => found.extend(self.follow_or_keep(key, id).map(|id| (id, at))),
                None => self.refuse(key, "expected an id in quotes"),
            }
        }
        Some(found)
    }

    pub(in crate::moongate::read) fn references<T: Stored>(
        &mut self,
        key: &'static str,
    ) -> Option<Vec<Id<T>>> {
        Some(self.placed_references(key)?.into_iter().map(|(id, _)| id).collect())
    }
}
