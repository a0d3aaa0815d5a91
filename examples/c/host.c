// A game server in small: `host PACK SEED`. docs/c-interface.md says how to build it.

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "world.h"

enum { TICK_MS = 250, CLOSING_MS = 200000 };

static char *copy_of(const char *text) {
    size_t size = strlen(text) + 1;
    char *copy = malloc(size);
    if (!copy) abort();
    return memcpy(copy, text, size);
}

static void cast(const SwEngine *engine, const SwRulebook *book, uint64_t now, const char *name) {
    uint32_t spell;
    must(sw_rulebook_find(book, name, &spell));
    must(sw_engine_cast(engine, now, MAGE, spell, VICTIM));
}

static void print_events(const SwEngine *engine) {
    const SwEvent *events;
    size_t count;
    must(sw_engine_drain_events(engine, &events, &count));
    for (size_t index = 0; index < count; index++) {
        const char *json;
        must(sw_engine_event_json(engine, index, &json));
        puts(json);
    }
}

int main(int argc, char **argv) {
    if (argc != 3) {
        fputs("usage: host PACK SEED\n", stderr);
        return EXIT_FAILURE;
    }
    Plain plain = {.beings = {player(0, 100, 100), player(3, 40, 100)}};
    plain.beings[VICTIM].resists = "fire";
    const SwWorld world = callbacks(&plain);
    SwRulebook *book;
    SwEngine *engine;
    must(sw_rulebook_load(argv[1], &book));
    must(sw_engine_new(book, &world, strtoull(argv[2], NULL, 10), NULL, &engine));

    char *record = NULL;
    for (uint64_t now = 0; now <= CLOSING_MS; now += TICK_MS) {
        const char *lent;
        SwEngine *restored;
        switch (now) {
        case 0: cast(engine, book, now, "uo:fireball"); break;
        case 250: // The server restarts in the middle of the cast.
            must(sw_engine_save(engine, &lent));
            must(sw_engine_new(book, &world, 0, lent, &restored));
            sw_engine_free(engine);
            engine = restored;
            break;
        case 4000:
            must(sw_engine_command(engine, now,
                "{\"command\":\"cast\",\"caster\":0,\"spell\":\"uo:curse\",\"target\":{\"mobile\":1}}"));
            break;
        case 8000: // The pack has been patched.
            sw_rulebook_free(book);
            must(sw_rulebook_load(argv[1], &book));
            must(sw_engine_swap_rulebook(engine, book));
            cast(engine, book, now, "uo:poison");
            break;
        case 12000: // The victim logs out.
            must(sw_engine_leave(engine, now, VICTIM, &lent));
            free(record);
            record = copy_of(lent);
            break;
        case 30000: must(sw_engine_enter(engine, now, VICTIM, record, SW_NEVER)); break;
        default: break;
        }
        must(sw_engine_advance(engine, now));
        print_events(engine);
    }

    const SwMobile *victim = &plain.beings[VICTIM].view;
    printf("The victim has %d hits and %d strength.\n", victim->hits.now, victim->strength);
    free(record);
    sw_engine_free(engine);
    sw_rulebook_free(book);
    return EXIT_SUCCESS;
}
