//! Tags that the server recognises on NPCs and items, and does nothing with on either.

use super::prelude::*;

tags! {
    WILLTHIRST (number(I32)) "Meant to make a creature thirsty";
    DOORFLAG (number(I32)) "No longer used";
    ADVOBJ (number(I32)) "For advancement gates: an item to give";
    POLY (number(I32)) "For advancement gates: a new body";
    DYEHAIR (number(I32)) "For advancement gates: a hair hue";
    DYEBEARD (number(I32)) "For advancement gates: a beard hue";
    KILLHAIR (bare()) "For advancement gates: removes hair";
    KILLBEARD (bare()) "For advancement gates: removes a beard";
    KILLPACK (bare()) "For advancement gates: removes the backpack";
}
