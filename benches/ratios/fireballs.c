// `fireballs PACK CASTS RUNS` prints the seconds of the quickest run. It does through the C
// interface what `engine::fireball` does in Rust.

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "world.h"

static double seconds(void) {
    struct timespec now;
    timespec_get(&now, TIME_UTC);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

int main(int argc, char **argv) {
    if (argc != 4) return EXIT_FAILURE;
    const long casts = strtol(argv[2], NULL, 10), runs = strtol(argv[3], NULL, 10);
    Plain plain = {.beings = {player(0, 100, INT32_MAX), player(2, 50, INT32_MAX)}};
    const SwWorld world = callbacks(&plain);
    SwRulebook *book;
    SwEngine *engine;
    uint32_t spell;
    must(sw_rulebook_load(argv[1], &book));
    must(sw_rulebook_find(book, "fireball", &spell));
    must(sw_engine_new(book, &world, 1, NULL, &engine));

    uint64_t now = 0;
    double quickest = 1e9;
    for (long run = 0; run < runs; run++) {
        long wounds = 0;
        const double start = seconds();
        for (long cast = 0; cast < casts; cast++) {
            const SwEvent *events;
            size_t count;
            must(sw_engine_cast(engine, now, MAGE, spell, VICTIM));
            must(sw_engine_advance(engine, now += 2000));
            must(sw_engine_drain_events(engine, &events, &count));
            for (size_t at = 0; at < count; at++) wounds += events[at].kind == SW_EVENT_KIND_DAMAGE;
        }
        const double taken = seconds() - start;
        if (wounds != casts) return EXIT_FAILURE;
        if (taken < quickest) quickest = taken;
    }
    printf("%.9f", quickest);
    sw_engine_free(engine);
    sw_rulebook_free(book);
    return EXIT_SUCCESS;
}
