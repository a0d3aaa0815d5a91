// A host's mistakes come back as values, and the rarer callbacks cross as documented.

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "world.h"

// Unlike `assert`, it runs its argument in every build.
#define CHECK(holds) check(holds, __LINE__)

static void check(bool holds, int line) {
    if (holds) return;
    fprintf(stderr, "line %d fails; the last error: %s\n", line, sw_last_error());
    exit(EXIT_FAILURE);
}

static SwEngine *engine;
static const char *answer;
static SwStatus from_callback;
static bool was_marked;

static const char *ask(void *context, const char *question) {
    (void)context;
    from_callback = sw_engine_advance(engine, 0);
    return strcmp(question, "{\"ask\":\"item\",\"item\":7}") == 0 ? answer : NULL;
}

static void apply(void *context, const SwChange *change) {
    (void)context;
    if (change->kind != SW_CHANGE_KIND_JSON) return;
    was_marked |= strcmp(change->json,
        "{\"change\":\"mark\",\"item\":7,\"place\":{\"map\":0,\"x\":0,\"y\":0,\"z\":0}}") == 0;
}

static void town(void *context, const SwPoint *at, SwTile *out) {
    (void)context;
    out->no_harm = at->x == 3;
}

static bool fails(SwStatus status, SwStatus expected, const char *words) {
    return status == expected && strstr(sw_last_error(), words) != NULL;
}

int main(int argc, char **argv) {
    CHECK(argc == 2);
    SwRulebook *book;
    uint32_t spell;
    CHECK(fails(sw_rulebook_load("no/such/pack", &book), SW_STATUS_BAD_PACK, "no/such/pack"));
    CHECK(fails(sw_rulebook_load("\xff", &book), SW_STATUS_BAD_ARGUMENT, "UTF-8"));
    CHECK(fails(sw_rulebook_load(argv[1], NULL), SW_STATUS_BAD_ARGUMENT, "null"));
    must(sw_rulebook_load(argv[1], &book));
    CHECK(fails(sw_rulebook_find(book, "uo:firebal", &spell), SW_STATUS_BAD_ARGUMENT, "firebal"));

    Plain plain = {.beings = {player(0, 100, 100), player(3, 0, 100)}};
    SwWorld world = callbacks(&plain);
    world.apply = NULL;
    CHECK(fails(sw_engine_new(book, &world, 1, NULL, &engine), SW_STATUS_BAD_ARGUMENT, "apply"));
    world.apply = apply;
    world.ask = ask;
    world.tile = town;
    CHECK(fails(sw_engine_new(book, &world, 1, "{}", &engine), SW_STATUS_BAD_SAVE, "damaged"));
    must(sw_engine_new(book, &world, 1, NULL, &engine));

    const char *json;
    CHECK(fails(sw_engine_advance(NULL, 0), SW_STATUS_BAD_ARGUMENT, "engine"));
    CHECK(fails(sw_engine_cast(engine, 0, MAGE, 99999, VICTIM), SW_STATUS_BAD_ARGUMENT, "99999"));
    CHECK(fails(sw_engine_command(engine, 0, "{\"command\":\"jump\"}"), SW_STATUS_BAD_ARGUMENT, "jump"));
    CHECK(fails(sw_engine_event_json(engine, 0, &json), SW_STATUS_BAD_ARGUMENT, "no event"));
    CHECK(fails(sw_engine_moved(engine, 0, 9), SW_STATUS_REFUSED, "no longer in the world"));

    const char *mark = "{\"command\":\"apply\",\"caster\":0,\"target\":{\"item\":7},"
                       "\"effects\":[{\"kind\":\"mark\"}]}";
    answer = "{\"kind\":\"runes\"}";
    CHECK(fails(sw_engine_command(engine, 0, mark), SW_STATUS_BAD_ANSWER, "runes"));
    CHECK(from_callback == SW_STATUS_BUSY && !was_marked);
    answer = "{\"carrier\":0,\"kind\":{\"rune\":{}}}";
    must(sw_engine_command(engine, 0, mark));
    CHECK(was_marked);

    const SwEvent *events;
    size_t count;
    must(sw_rulebook_find(book, "uo:fireball", &spell));
    must(sw_engine_cast(engine, 0, MAGE, spell, VICTIM));
    must(sw_engine_advance(engine, 5000));
    must(sw_engine_drain_events(engine, &events, &count));
    CHECK(count > 0);
    const SwEvent *last = &events[count - 1];
    CHECK(last->kind == SW_EVENT_KIND_CAST_ENDED && last->text.len == strlen("refused"));
    CHECK(memcmp(last->text.data, "refused", last->text.len) == 0);

    sw_rulebook_free(book);
    sw_engine_free(engine);
    sw_engine_free(NULL);
    return 0;
}
