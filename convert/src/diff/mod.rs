//! What changed in the game between two packs.
