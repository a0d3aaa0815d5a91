#include "world.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

Being player(int32_t x, int32_t skill, int32_t gauges) {
    SwGauge full = {gauges, gauges};
    SwMobile view = {
        .position = {.x = x},
        .hits = full, .mana = full, .stamina = full,
        .strength = 100, .dexterity = 100, .intelligence = 100,
        .flags = SW_PLAYER | SW_HUMAN,
        .party = SW_NONE, .owner = SW_NONE, .fighting = SW_NONE,
    };
    return (Being){.view = view, .skill = skill * 10, .reagents = UINT32_MAX};
}

static Being *find(void *context, uint32_t id) {
    Plain *plain = context;
    return id < BEINGS ? &plain->beings[id] : NULL;
}

static bool mobile(void *context, uint32_t id, SwMobile *out) {
    const Being *being = find(context, id);
    if (being) *out = being->view;
    return being != NULL;
}

static int32_t skill(void *context, uint32_t id, SwText name) {
    (void)name;
    const Being *being = find(context, id);
    return being ? being->skill : 0;
}

static uint32_t mobiles_near(void *context, const SwPoint *centre, uint32_t radius,
                             uint32_t *found, uint32_t room) {
    const Plain *plain = context;
    uint32_t count = 0;
    for (uint32_t id = 0; id < BEINGS; id++) {
        SwPoint at = plain->beings[id].view.position;
        long long east = llabs((long long)at.x - centre->x);
        long long south = llabs((long long)at.y - centre->y);
        if (at.map != centre->map || east > radius || south > radius) continue;
        if (count < room) found[count] = id;
        count++;
    }
    return count;
}

static uint32_t carried(void *context, uint32_t id, const SwSupply *supply) {
    (void)supply;
    const Being *being = find(context, id);
    return being ? being->reagents : 0;
}

static uint64_t spells_known(void *context, uint32_t id, uint16_t graphic) {
    (void)context, (void)id, (void)graphic;
    return UINT64_MAX;
}

static uint32_t new_id(void *context) {
    Plain *plain = context;
    return UINT32_MAX - ++plain->last_id;
}

static int32_t mitigate(void *context, const SwWound *wound) {
    const Being *being = find(context, wound->victim);
    bool resists = being && being->resists && strlen(being->resists) == wound->element.len &&
                   memcmp(being->resists, wound->element.data, wound->element.len) == 0;
    return resists ? wound->amount / 2 : wound->amount;
}

static void apply(void *context, const SwChange *change) {
    Being *being = find(context, change->mobile);
    if (!being) return;
    int32_t amount = (int32_t)change->amount;
    switch (change->kind) {
    case SW_CHANGE_KIND_SET_HITS: being->view.hits.now = amount; break;
    case SW_CHANGE_KIND_SET_MANA: being->view.mana.now = amount; break;
    case SW_CHANGE_KIND_SET_STAMINA: being->view.stamina.now = amount; break;
    case SW_CHANGE_KIND_ADD_STRENGTH: being->view.strength += amount; break;
    case SW_CHANGE_KIND_ADD_DEXTERITY: being->view.dexterity += amount; break;
    case SW_CHANGE_KIND_ADD_INTELLIGENCE: being->view.intelligence += amount; break;
    case SW_CHANGE_KIND_TAKE: being->reagents -= (uint32_t)change->amount; break;
    case SW_CHANGE_KIND_MOVE: being->view.position = change->to; break;
    case SW_CHANGE_KIND_DIE: being->view.flags |= SW_DEAD; break;
    // This world has no items, summons or law. A host takes on what its spells need.
    default: break;
    }
}

SwWorld callbacks(Plain *plain) {
    return (SwWorld){
        .context = plain,
        .mobile = mobile,
        .skill = skill,
        .mobiles_near = mobiles_near,
        .carried = carried,
        .spells_known = spells_known,
        .new_id = new_id,
        .apply = apply,
        .mitigate = mitigate,
    };
}

void must(SwStatus status) {
    if (status == SW_STATUS_OK || status == SW_STATUS_REFUSED) return;
    fprintf(stderr, "%s\n", sw_last_error());
    exit(EXIT_FAILURE);
}
