// Links, and free-form worlds.

#include "test.h"

#define EDIT(sort, ...)                                                                            \
    { .size = sizeof(BwFreeformCommand), .type = BW_FREEFORM_COMMAND_TYPE_##sort, __VA_ARGS__ }
#define DO(world, ...) bw_freeform_apply(world, &(BwFreeformCommand)EDIT(__VA_ARGS__), 1, NULL)

enum { MINE = 1, DEPOT, RAMP, REST, SORTER, ARM, CHEST };

static const BwBox3 SPACE = {.corner = {-99, -99, -99}, .opposite = {99, 99, 99}};
static const BwPoint3 FOOT = {0, 0, 0};
static const BwPoint3 TOP = {8, 0, 6};

// A source, a ramp that is 10 tiles long, and a sink.
static BwFreeform *new_ramp(void) {
    BwFreeform *world = NULL;
    OK(bw_freeform_new(&(BwConfig){.size = sizeof(BwConfig)}, &world));
    const BwItem ore = {.kind = ORE};
    const BwFreeformCommand batch[] = {
        EDIT(PLACE, .handle = MINE, .part = PART(SOURCE, .items = &ore, .item_count = 1)),
        EDIT(PLACE, .handle = DEPOT, .position = TOP, .part = PART(SINK, .tag = 4)),
        EDIT(LAY, .handle = RAMP, .points = (BwPoint3[]){FOOT, TOP}, .point_count = 2),
        EDIT(CONNECT, .handle = MINE, .other = RAMP),
        EDIT(CONNECT, .handle = RAMP, .other = DEPOT),
    };
    OK(bw_freeform_apply(world, batch, LENGTH(batch), NULL));
    return world;
}

static uint64_t hash(const BwFreeform *world) {
    uint64_t value = 0;
    OK(bw_freeform_validate(world));
    OK(bw_freeform_state_hash(world, &value));
    return value;
}

static void a_bridge_shows_its_items(void) {
    BwWorld *world = new_line(1);
    const BwPoint3 path[] = {{0, 0, 0}, {0, 3, 4}, {0, 6, 0}};
    OK(BUILD(
        world, 2, 0, LINK_ENTRANCE, .facing = EAST, .other_end = {0, 6}, .length = 11,
        .points = path, .point_count = 3));
    OK(BUILD(world, 2, 6, LINK_EXIT, .facing = WEST, .other_end = {0, -6}));
    OK(bw_world_step(world, 600));
    BwVisibleItem3 items[64] = {0};
    BwTile tiles[2] = {{0}};
    BwBuffer seen = BUFFER(items), near = BUFFER(tiles);
    OK(bw_world_view_links(world, &SPACE, 1, &seen));
    EQUAL(seen.count, 40);
    CHECK(items[0].position[0] == 2.5f && items[0].position[2] > 0 && items[0].kind == ORE);
    OK(bw_world_links_near(world, &SPACE, &near));
    AT(tiles[0], 2, 0);
    bw_world_free(world);
}

static void a_ramp_runs_and_reports(void) {
    BwFreeform *world = new_ramp();
    BwConfig config = {.size = sizeof config};
    BwTopics topics = BW_TOPICS_NONE;
    BwKernel kernel = BW_KERNEL_FASTEST;
    uint64_t tick = 0, work = 1, metered = 0;
    uint32_t seconds = 0;
    OK(bw_freeform_config(world, &config));
    OK(bw_freeform_set_threads(world, 2));
    OK(bw_freeform_set_parallel_threshold(world, 0));
    OK(bw_freeform_parallel_threshold(world, &work));
    OK(bw_freeform_set_kernel(world, BW_KERNEL_SCALAR));
    OK(bw_freeform_kernel(world, &kernel));
    OK(bw_freeform_subscribe(world, BW_TOPICS_ARRIVED | BW_TOPICS_PRODUCTION));
    OK(bw_freeform_topics(world, &topics));
    OK(bw_freeform_set_jam_seconds(world, 3));
    OK(bw_freeform_jam_seconds(world, &seconds));
    CHECK(config.tick_rate == 60 && work == 0 && kernel == BW_KERNEL_SCALAR && seconds == 3);
    EQUAL(topics, BW_TOPICS_ARRIVED | BW_TOPICS_PRODUCTION);

    OK(DO(world, METER_ON, .handle = RAMP));
    OK(bw_freeform_step(world, 360));
    OK(bw_freeform_tick(world, &tick));
    OK(bw_freeform_meter(world, RAMP, BW_LANE_ALL, &metered));
    BwTally tally = {0};
    BwProduction used = {0};
    BwFreeformEvent events[16] = {{0}};
    BwBuffer tallies = BW_BUFFER(&tally, 1), counts = BW_BUFFER(&used, 1), told = BUFFER(events);
    OK(bw_freeform_delivered(world, DEPOT, &tallies));
    OK(bw_freeform_production(world, 4, &counts));
    OK(bw_freeform_take_events(world, &told));
    CHECK(tick == 360 && metered == 8 && tally.count == 8 && used.used == 8 && told.count == 8);
    CHECK(events[0].handle == DEPOT && events[0].what == BW_HAPPENING_ARRIVED);

    BwVisibleItem3 items[64] = {0};
    BwBuffer seen = BUFFER(items);
    BwStats stats = {.size = sizeof stats};
    OK(bw_freeform_view(world, &SPACE, 0.5f, &seen));
    OK(bw_freeform_stats(world, &stats));
    EQUAL(seen.count, stats.live);
    CHECK(items[0].direction[0] == 0.8f && items[0].direction[2] == 0.6f);
    BwFreeformPicked picked = {.size = sizeof picked};
    OK(bw_freeform_pick(world, &(BwPoint3){4, -5, 3}, &(BwPoint3){4, 5, 3}, 0.5, 1, &picked));
    CHECK(picked.belt == RAMP && fabs(picked.distance - 5) < 0.01 && picked.item.count == 1);

    uint32_t cause = 0;
    BwReason reason = BW_REASON_NONE;
    OK(DO(world, REMOVE, .handle = DEPOT));
    OK(bw_freeform_step(world, 60));
    OK(bw_freeform_why_stuck(world, RAMP, &cause, &reason));
    CHECK(cause == RAMP && reason == BW_REASON_DEAD_END);
    BwFreeformStuck causes[2] = {{0}};
    BwBuffer each = BUFFER(causes);
    OK(bw_freeform_why_each_stuck(world, (const uint32_t[]){DEPOT, RAMP}, 2, &each));
    CHECK(causes[0].reason == BW_REASON_NONE && causes[1].reason == BW_REASON_DEAD_END);
    bw_freeform_free(world);
}

static void a_connector_is_put_into_a_running_belt_and_taken_out(void) {
    BwFreeform *world = new_ramp();
    BwFreeformApplied *applied = bw_freeform_applied_new();
    BwFreeformBatch *undo = bw_freeform_batch_new();
    BwPoint3 middle = {0};
    uint32_t unused = 0;
    OK(bw_freeform_step(world, 360));
    OK(bw_freeform_point(world, RAMP, 5, &middle));
    OK(bw_freeform_unused_handle(world, &unused));
    CHECK(middle.x == 4 && middle.z == 3 && unused == REST);
    const BwFreeformConnector sorter = {
        .size = sizeof sorter, .has = BW_HAS_OVERFLOW, .overflow = 7};
    const BwFreeformCommand splice[] = {
        EDIT(CUT, .handle = RAMP, .distance = 5, .other = REST),
        EDIT(DISCONNECT, .handle = RAMP, .other = REST),
        EDIT(PLACE, .handle = SORTER, .position = middle, .connector = &sorter),
        EDIT(CONNECT, .handle = RAMP, .other = SORTER),
        EDIT(CONNECT, .handle = SORTER, .port = 7, .other = REST),
    };
    OK(bw_freeform_apply(world, splice, LENGTH(splice), applied));

    BwFreeformDisplaced lost[1];
    BwConnection joints[2] = {{0}};
    uint32_t handles[8] = {0};
    uint64_t indices[1], count = 0;
    BwBuffer items = BUFFER(lost), listed = BUFFER(handles), idle = BUFFER(indices);
    BwBuffer connections = BUFFER(joints);
    OK(bw_freeform_applied_displaced(applied, &items));
    BwFreeformDisplacedRun run;
    BwBuffer runs = BW_BUFFER(&run, 1);
    OK(bw_freeform_applied_displaced_in_bulk(applied, &runs));
    EQUAL(runs.count, 0);
    OK(bw_freeform_applied_replaced(applied, &items));
    OK(bw_freeform_applied_no_effect(applied, &idle));
    OK(bw_freeform_applied_changed(applied, &listed));
    CHECK(items.count == 0 && idle.count == 0 && handles[listed.count - 1] == SORTER);
    OK(bw_freeform_connections(world, SORTER, &connections));
    CHECK(joints[1].giver_port == 7 && joints[1].taker == REST);

    uint8_t bytes[512];
    BwBuffer storage = BUFFER(bytes);
    BwFreeformCommand found = {.size = sizeof found};
    OK(bw_freeform_describe(world, SORTER, &found, &storage));
    CHECK(found.connector && found.connector->overflow == 7 && found.position.z == 3);
    OK(bw_freeform_applied_inverse(applied, undo));
    OK(bw_freeform_batch_count(undo, &count));
    OK(bw_freeform_batch_command(undo, count - 1, &found, &storage));
    EQUAL(found.type, BW_FREEFORM_COMMAND_TYPE_JOIN);
    OK(bw_freeform_apply_batch(world, undo, NULL));
    OK(bw_freeform_describe(world, RAMP, &found, &storage));
    CHECK(found.type == BW_FREEFORM_COMMAND_TYPE_LAY && found.length == 10);
    OK(bw_freeform_handles(world, &listed));
    EQUAL(listed.count, 3);
    OK(bw_freeform_near(world, &SPACE, &listed));
    EQUAL(listed.count, 3);
    BwBox3 bounds = {.origin = {1, 1, 1}};
    OK(bw_freeform_bounds(world, &bounds));
    CHECK(bounds.opposite.x == 8 && bounds.opposite.z == 6);

    const uint64_t before = hash(world);
    const BwPoint3 bad[] = {FOOT, {NAN, 0, 0}};
    CHECK(DO(world, LAY, .handle = REST, .points = bad, .point_count = 2) < 0);
    CHECK(DO(world, CONNECT, .handle = RAMP, .other = MINE, .other_port = 300) < 0);
    CHECK(DO(world, REMOVE, .handle = RAMP, .speed = 1) < 0);
    EQUAL(hash(world), before);
    bw_freeform_batch_free(undo);
    bw_freeform_applied_free(applied);
    bw_freeform_free(world);
}

static void an_inserter_loads_a_port(void) {
    BwFreeform *world = new_ramp();
    const BwPart *port = PART(STATION, .machine = MACHINE(PORT, .seed = 0));
    const BwFreeformCommand batch[] = {
        EDIT(PLACE, .handle = ARM, .position = {4, 1, 3}, .part = PART(INSERTER, .swing = 0.5)),
        EDIT(PLACE, .handle = CHEST, .position = {4, 2, 3}, .part = port),
        EDIT(AIM, .handle = ARM, .pickup = &(BwSpot){RAMP, 0, 5}, .drop = &(BwSpot){CHEST, 0, 0}),
        EDIT(GRANT_ANY, .handle = CHEST, .count = 2),
        EDIT(SET_POWER, .group = 3, .level = 0.5),
    };
    OK(bw_freeform_apply(world, batch, LENGTH(batch), NULL));
    OK(bw_freeform_step(world, 600));

    BwFreeformArrival arrived[4] = {{0}};
    BwVisibleArm3 arm = {0};
    BwPortState state = {0};
    BwItem on_ramp[64] = {{0}};
    BwFreeformFault fault;
    BwBuffer arrivals = BUFFER(arrived), arms = BW_BUFFER(&arm, 1), states = BW_BUFFER(&state, 1);
    BwBuffer items = BUFFER(on_ramp), faults = BW_BUFFER(&fault, 1);
    OK(bw_freeform_take_arrivals(world, &arrivals));
    OK(bw_freeform_view_arms(world, &SPACE, 1, &arms));
    OK(bw_freeform_port_state(world, CHEST, &states));
    BwTally credit;
    BwBuffer by_kind = BW_BUFFER(&credit, 1);
    uint64_t for_any = 9;
    OK(bw_freeform_credit(world, CHEST, &for_any, &by_kind));
    CHECK(for_any == 0 && by_kind.count == 0);
    OK(bw_freeform_items_on(world, RAMP, &items));
    OK(bw_freeform_faults(world, &faults));
    CHECK(arrivals.count == 2 && arrived[0].handle == CHEST && faults.count == 0);
    CHECK(arm.inserter == ARM && arm.base[1] == 1 && state.is_port && on_ramp[0].kind == ORE);

    uint8_t bytes[128];
    BwBuffer storage = BUFFER(bytes);
    BwFreeformCommand aim = {.size = sizeof aim};
    BwStore store = {.size = sizeof store};
    BwActivity activity = {.size = sizeof activity};
    uint64_t held = 1;
    double level = 0;
    OK(bw_freeform_aim(world, ARM, &aim, &storage));
    OK(bw_freeform_store(world, CHEST, &store));
    OK(bw_freeform_held(world, CHEST, ORE, &held));
    OK(bw_freeform_activity(world, CHEST, &activity));
    ABSENT(bw_freeform_activity(world, RAMP, &activity));
    OK(bw_freeform_power(world, 3, &level));
    CHECK(aim.pickup && aim.pickup->distance == 5 && held == 0 && level == 0.5);
    bw_freeform_free(world);
}

static void saves_snapshots_and_logs_give_the_same_world(void) {
    BwFreeform *world = new_ramp(), *loaded = NULL;
    BwFreeformSnapshot *snapshot = bw_freeform_snapshot_new();
    BwFreeformBatch *batch = bw_freeform_batch_new();
    BwFreeformLog *log = bw_freeform_log_new(), *sent = NULL;
    uint8_t bytes[4096];
    BwBuffer file = BUFFER(bytes);
    uint64_t tick = 0, refused = 0;
    uint32_t player = 0;
    OK(bw_freeform_step(world, 100));
    OK(bw_freeform_save(world, NULL, 0, &file));
    OK(bw_freeform_is_save(bytes, file.count));
    ABSENT(bw_world_is_save(bytes, file.count));
    OK(bw_freeform_load(bytes, file.count, NULL, &loaded));
    OK(bw_freeform_snapshot(world, snapshot));
    OK(bw_freeform_snapshot_tick(snapshot, &tick));
    EQUAL(tick, 100);

    const BwFreeformCommand cut = EDIT(CUT, .handle = RAMP, .distance = 3, .other = REST);
    OK(bw_freeform_batch_push(batch, &cut, 1));
    OK(bw_freeform_log_record(log, 120, 9, batch));
    OK(bw_freeform_log_record(log, 130, 9, batch));
    OK(bw_freeform_log_save(log, &file));
    OK(bw_freeform_log_load(bytes, file.count, &sent));
    ABSENT(bw_freeform_log_merge(log, sent, &tick));
    OK(bw_freeform_batch_clear(batch));
    OK(bw_freeform_log_at(sent, 120, 0, batch, &player));
    EQUAL(player, 9);
    OK(bw_freeform_log_replay(sent, loaded, 200, &refused));
    BwRefusal refusal = {0};
    BwBuffer refusals = BW_BUFFER(&refusal, 1);
    OK(bw_freeform_refusals(loaded, &refusals));
    CHECK(refused == 1 && refusal.tick == 130);

    OK(bw_freeform_step(world, 500));
    OK(bw_freeform_restore(world, snapshot));
    OK(bw_freeform_log_replay(log, world, 200, &refused));
    EQUAL(hash(world), hash(loaded));
    BwLogEntry entry = {0};
    BwBuffer entries = BW_BUFFER(&entry, 1);
    OK(bw_freeform_log_forget_before(log, 125));
    OK(bw_freeform_log_batches(log, &entries));
    EQUAL(entry.tick, 130);

    bw_freeform_log_free(log);
    bw_freeform_log_free(sent);
    bw_freeform_batch_free(batch);
    bw_freeform_snapshot_free(snapshot);
    bw_freeform_free(loaded);
    bw_freeform_free(world);
}

void test_freeform(void) {
    a_bridge_shows_its_items();
    a_ramp_runs_and_reports();
    a_connector_is_put_into_a_running_belt_and_taken_out();
    an_inserter_loads_a_port();
    saves_snapshots_and_logs_give_the_same_world();
}
