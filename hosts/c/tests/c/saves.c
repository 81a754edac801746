// Saves, snapshots and logs.

#include "test.h"

#include <stdlib.h>

// A>MZ   The machine turns ore into ingots, and each arrival at the sink is an event.
static BwWorld *new_smelter(void) {
    BwWorld *world = new_line(1);
    const BwTransform smelt[] = {
        {.type = BW_TRANSFORM_TYPE_WAIT, .seconds = 0.5},
        {.type = BW_TRANSFORM_TYPE_BECOME, .item.kind = INGOT},
    };
    const BwRule rule = {.kind = ORE, .transforms = smelt, .transform_count = 2};
    const BwMachine *furnace = MACHINE(SELECTIVE_TRANSFORMER, .rules = &rule, .rule_count = 1);
    OK(BUILD(world, 2, 0, STATION, .facing = EAST, .machine = furnace));
    OK(BUILD(world, 3, 0, SINK, .rate = 0));
    OK(bw_world_subscribe(world, BW_TOPICS_ARRIVED));
    OK(bw_world_step(world, 100));
    return world;
}

// With a buffer that grows, as in the manual.
static uint64_t take_events(BwWorld *world) {
    BwBuffer events = {.stride = sizeof(BwEvent)};
    while (bw_world_take_events(world, &events) == BW_STATUS_BUFFER_TOO_SMALL) {
        free(events.data);
        events.capacity = 2 * events.count;
        events.data = malloc(events.capacity * events.stride);
    }
    free(events.data);
    return events.count;
}

static void a_save_has_the_machines_and_the_games_own_bytes(void) {
    BwWorld *world = new_smelter();
    BwWorld *loaded = NULL;
    uint8_t bytes[1024];
    char own[6] = "";
    BwBuffer save = BUFFER(bytes);
    BwBuffer extra = BW_BUFFER(own, 5);
    OK(bw_world_save(world, (const uint8_t *)"hello", 6, &save));
    EQUAL(bw_world_load(bytes, save.count, &extra, &loaded), BW_STATUS_BUFFER_TOO_SMALL);
    CHECK(loaded == NULL);
    extra.capacity = extra.count;
    OK(bw_world_load(bytes, save.count, &extra, &loaded));
    CHECK(strcmp(own, "hello") == 0);

    OK(bw_world_step(world, 300));
    OK(bw_world_step(loaded, 300));
    EQUAL(hash_of(loaded), hash_of(world));
    // From tick 61, one every 31: half a second's work, and a tick to be rid of the ingot.
    EQUAL(delivered(loaded, 3, 0, INGOT), 11);
    EQUAL(take_events(loaded), 11);
    bw_world_free(loaded);

    BwLog *log = NULL;
    FAILS(bw_log_load(bytes, save.count, &log), WRONG_FORMAT, "this is another sort of file");
    FAILS(bw_world_load(bytes, 40, NULL, &loaded), DAMAGED, "the file is cut short");
    bytes[40] ^= 1;
    EQUAL(bw_world_load(bytes, save.count, NULL, &loaded), BW_STATUS_DAMAGED);
    bw_world_free(world);
}

static void events_that_did_not_fit_are_in_a_snapshot_and_in_a_save(void) {
    BwWorld *world = new_smelter();
    BwSnapshot *snapshot = bw_snapshot_new();
    uint64_t tick = 0;
    ABSENT(bw_snapshot_tick(snapshot, &tick));
    FAILS(bw_world_restore(world, snapshot), INVALID_ARGUMENT, "`snapshot` has not been taken");

    BwBuffer none = {.stride = sizeof(BwEvent)};
    uint8_t bytes[1024];
    BwBuffer save = BUFFER(bytes);
    BwWorld *loaded = NULL;
    EQUAL(bw_world_take_events(world, &none), BW_STATUS_BUFFER_TOO_SMALL);
    OK(bw_world_save(world, NULL, 0, &save));
    OK(bw_world_load(bytes, save.count, NULL, &loaded));
    EQUAL(take_events(loaded), 2);
    bw_world_free(loaded);

    const uint64_t before = hash_of(world);
    OK(bw_world_snapshot(world, snapshot));
    OK(bw_snapshot_tick(snapshot, &tick));
    EQUAL(tick, 100);

    OK(bw_world_step(world, 30));
    EQUAL(take_events(world), 3);
    OK(bw_world_restore(world, snapshot));
    EQUAL(hash_of(world), before);
    EQUAL(take_events(world), 2);
    bw_snapshot_free(snapshot);
    bw_world_free(world);
}

static void a_save_is_not_spread_over_records_wider_than_a_byte(void) {
    BwWorld *world = new_smelter();
    uint32_t words[1024];
    BwBuffer save = BUFFER(words);
    FAILS(
        bw_world_save(world, NULL, 0, &save), INVALID_ARGUMENT,
        "`stride` must be the record's size, 1, but is 4");
    bw_world_free(world);
}

static void record(BwLog *log, uint64_t tick, uint32_t player, const BwCommand *command) {
    BwBatch *batch = bw_batch_new();
    OK(bw_batch_push(batch, command, 1));
    OK(bw_log_record(log, tick, player, batch));
    bw_batch_free(batch);
}

static void a_log_is_sent_merged_and_replayed(void) {
    const BwCommand sink = COMMAND(BUILD, .tile = {2, 0}, .part = PART(SINK, .rate = 4));
    BwLog *ours = bw_log_new();
    BwLog *theirs = bw_log_new();
    BwLog *packet = NULL;
    record(ours, 70, 0, &(BwCommand)COMMAND(CONNECT, .side = EAST));
    record(theirs, 50, 1, &sink);

    uint8_t bytes[256];
    BwBuffer sent = BUFFER(bytes);
    uint64_t first = 0;
    OK(bw_log_save(theirs, &sent));
    OK(bw_log_load(bytes, sent.count, &packet));
    OK(bw_log_merge(ours, packet, &first));
    EQUAL(first, 50);
    ABSENT(bw_log_merge(ours, packet, &first));
    ABSENT(bw_log_merge(ours, ours, &first));

    BwLogEntry entries[2];
    BwBuffer listed = BUFFER(entries);
    OK(bw_log_batches(ours, &listed));
    CHECK(entries[0].tick == 50 && entries[0].player == 1 && entries[1].tick == 70);

    BwWorld *replayed = new_line(1);
    BwRefusal refusal;
    BwBuffer refusals = BW_BUFFER(&refusal, 1);
    uint64_t refused = 0;
    OK(bw_log_replay(ours, replayed, 200, &refused));
    EQUAL(refused, 1);
    OK(bw_world_refusals(replayed, &refusals));
    CHECK(refusal.tick == 70 && refusal.status == BW_STATUS_WRONG_MODEL && refusal.command == 0);

    BwWorld *by_hand = new_line(1);
    BwBatch *batch = bw_batch_new();
    OK(bw_world_step(by_hand, 50));
    uint32_t player;
    ABSENT(bw_log_at(ours, 50, 1, batch, &player));
    OK(bw_log_at(ours, 50, 0, batch, &player));
    EQUAL(player, 1);
    OK(bw_world_apply_batch(by_hand, batch, NULL));
    OK(bw_world_step(by_hand, 150));
    EQUAL(hash_of(replayed), hash_of(by_hand));

    OK(bw_log_forget_before(ours, 300));
    FAILS(
        bw_log_replay(ours, replayed, 400, &refused), INVALID_ARGUMENT,
        "`world` is at a tick that the log has forgotten");
    bw_batch_free(batch);
    bw_world_free(by_hand);
    bw_world_free(replayed);
    bw_log_free(packet);
    bw_log_free(theirs);
    bw_log_free(ours);
}

void test_saves(void) {
    a_save_has_the_machines_and_the_games_own_bytes();
    events_that_did_not_fit_are_in_a_snapshot_and_in_a_save();
    a_save_is_not_spread_over_records_wider_than_a_byte();
    a_log_is_sent_merged_and_replayed();
}
