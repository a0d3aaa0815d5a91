// A host's own world: two players on an open plain.
#ifndef WORLD_H
#define WORLD_H

#include "spellwright.h"

enum { MAGE, VICTIM, BEINGS };

typedef struct {
    SwMobile view;
    int32_t skill;       // Tenths of a point, in every skill.
    uint32_t reagents;   // One pouch serves for every reagent.
    const char *resists; // The element that does it half damage, or null.
} Being;

typedef struct {
    Being beings[BEINGS];
    uint32_t last_id;
} Plain;

// A player with stats of 100, so many points in every skill, and so many hits, mana and stamina.
Being player(int32_t x, int32_t skill, int32_t gauges);

// The callbacks through which an engine sees a plain.
SwWorld callbacks(Plain *plain);

// Exits with the library's message, unless a call was done or the rules refused it.
void must(SwStatus status);

#endif
