// Machines, ports, events and meters.

#include "test.h"

// SA>Z   The storage starts with seven ore, and a craft takes two.
static void an_assembler_crafts_while_it_has_power(void) {
    BwWorld *world = WORLD(.lanes = 1);
    const BwMachine *recipe = MACHINE(
        ASSEMBLER, .seconds = 0.5, .needs = &(BwTally){.kind = ORE, .count = 2}, .need_count = 1,
        .makes = &(BwStack){.item.kind = INGOT, .count = 3}, .make_count = 1);
    OK(BUILD(
        world, 0, 0, STATION, .facing = EAST, .machine = MACHINE(STORAGE, .capacity = 9),
        .stock = &(BwStack){.item.kind = ORE, .count = 7}, .stock_count = 1));
    OK(BUILD(world, 1, 0, STATION, .facing = EAST, .machine = recipe, .has = BW_HAS_POWER));
    OK(BUILD(world, 2, 0, BELT, .facing = EAST));
    OK(BUILD(world, 3, 0, SINK, .rate = 0));
    OK(APPLY(world, SET_POWER, .group = 0, .level = 0));
    OK(bw_world_step(world, 100));

    BwStore store = {.size = sizeof store};
    BwStuck cause;
    BwBuffer stuck = BW_BUFFER(&cause, 1);
    double level = 1;
    OK(bw_world_store(world, 0, 0, BW_LANE_ALL, &store));
    CHECK(store.stored == 0 && store.outgoing == 7 && !store.alarm_is_set);
    OK(bw_world_why_stuck(world, 1, 0, &stuck));
    EQUAL(cause.reason, BW_REASON_NO_POWER);
    OK(APPLY(world, SET_POWER, .group = 0, .level = 0.5));
    OK(bw_world_power(world, 0, &level));
    CHECK(level == 0.5);

    BwEvent events[3];
    BwBuffer buffer = BUFFER(events);
    OK(bw_world_subscribe(world, BW_TOPICS_CRAFTED));
    OK(bw_world_step(world, 400));
    OK(bw_world_take_events(world, &buffer));
    CHECK(events[2].what == BW_HAPPENING_CRAFTED && events[2].count == 3);
    EQUAL(events[2].tick - events[1].tick, 60);
    EQUAL(delivered(world, 3, 0, INGOT), 9);
    OK(bw_world_store(world, 1, 0, BW_LANE_ALL, &store));
    EQUAL(store.stored, 1);
    ABSENT(bw_world_store(world, 2, 0, BW_LANE_ALL, &store));
    bw_world_free(world);
}

// A>M>Z
static void rules_sell_one_kind_and_a_missing_exit_is_a_fault(void) {
    BwWorld *world = new_line(3);
    const BwItem items[] = {{.kind = ORE}, {.kind = INGOT}};
    const BwTransform sell = {.type = BW_TRANSFORM_TYPE_SELL, .price = 25};
    const BwMachine *market = MACHINE(
        TRANSFORMER, .rules = &(BwRule){.kind = INGOT, .transforms = &sell, .transform_count = 1},
        .rule_count = 1, .transforms = &(BwTransform){BW_TRANSFORM_TYPE_MOVE_ON, .exits = 1 << 4},
        .transform_count = 1);
    OK(BUILD(
        world, 0, 0, SOURCE, .facing = EAST, .items = items, .item_count = 2, .has = BW_HAS_COUNT,
        .count = 5));
    OK(BUILD(world, 2, 0, PROCESSOR, .facing = EAST, .machine = market));
    OK(BUILD(world, 4, 0, SINK, .rate = 0));
    OK(bw_world_subscribe(world, BW_TOPICS_SOLD));
    OK(bw_world_step(world, 300));
    EQUAL(delivered(world, 4, 0, ORE), 3);
    EQUAL(stats_of(world).sold, 50);

    BwEvent events[2];
    BwBuffer sales = BUFFER(events);
    OK(bw_world_take_events(world, &sales));
    CHECK(events[1].what == BW_HAPPENING_SOLD && events[1].price == 25);
    BwFault fault;
    BwBuffer faults = BW_BUFFER(&fault, 1);
    OK(bw_world_faults(world, &faults));
    AT(fault.tile, 2, 0);
    CHECK(fault.first == BW_MISBEHAVIOUR_NO_SUCH_EXIT && fault.count == 3);
    bw_world_free(world);
}

// A>M   Only the right lane is fed.
static void a_processor_has_a_store_for_each_lane(void) {
    BwWorld *world = WORLD(.lanes = 2);
    OK(BUILD(
        world, 0, 0, SOURCE, .facing = EAST, .items = &(BwItem){.kind = ORE}, .item_count = 1,
        .lane = BW_LANE_RIGHT, .has = BW_HAS_COUNT, .count = 2));
    OK(BUILD(world, 1, 0, BELT, .facing = EAST));
    const BwTransform keep = {.type = BW_TRANSFORM_TYPE_STORE};
    const BwMachine *keeper = MACHINE(TRANSFORMER, .transforms = &keep, .transform_count = 1);
    OK(BUILD(world, 2, 0, PROCESSOR, .facing = EAST, .machine = keeper));
    OK(bw_world_step(world, 200));

    BwStore store = {.size = sizeof store};
    OK(bw_world_store(world, 2, 0, BW_LANE_RIGHT, &store));
    EQUAL(store.stored, 2);
    OK(bw_world_store(world, 2, 0, BW_LANE_ALL, &store));
    EQUAL(store.stored, 0);
    bw_world_free(world);
}

// A>PZ
static void a_port_loses_no_arrival_to_a_small_buffer(void) {
    BwWorld *world = new_line(1);
    OK(BUILD(world, 2, 0, STATION, .facing = EAST, .machine = MACHINE(PORT, .credit_for_any = 2)));
    OK(APPLY(world, GRANT, .tile = {2, 0}, .item.kind = INGOT, .count = 4));
    OK(bw_world_step(world, 100));

    BwArrival arrivals[3];
    BwBuffer buffer = BW_BUFFER(arrivals, 1);
    EQUAL(bw_world_take_arrivals(world, &buffer), BW_STATUS_BUFFER_TOO_SMALL);
    EQUAL(buffer.count, 2);
    OK(APPLY(world, GRANT_ANY, .tile = {2, 0}, .count = 1));
    OK(bw_world_step(world, 1));
    buffer.capacity = 3;
    OK(bw_world_take_arrivals(world, &buffer));
    EQUAL(arrivals[0].tick, 31);
    CHECK(arrivals[2].tick == 101 && arrivals[2].item.kind == ORE && arrivals[2].tile.x == 2);
    OK(bw_world_take_arrivals(world, &buffer));
    EQUAL(buffer.count, 0);

    const BwTile tiles[] = {{1, 0}, {2, 0}};
    BwPortState states[2];
    BwBuffer ports = BUFFER(states);
    OK(APPLY(world, SEND, .tile = {2, 0}, .item.kind = INGOT, .count = 6));
    OK(bw_world_ports(world, tiles, 2, &ports));
    CHECK(!states[0].is_port && states[1].is_port);
    CHECK(states[1].backlog == 6 && states[1].credit == 4);

    uint64_t for_any = 9;
    BwTally tally;
    BwBuffer by_kind = BW_BUFFER(&tally, 1);
    OK(bw_world_credit(world, 2, 0, &for_any, &by_kind));
    CHECK(for_any == 0 && tally.kind == INGOT && tally.count == 4);
    ABSENT(bw_world_credit(world, 1, 0, &for_any, &by_kind));

    OK(BUILD(world, 3, 0, SINK, .rate = 0));
    OK(bw_world_step(world, 10));
    EQUAL(delivered(world, 3, 0, INGOT), 6);
    bw_world_free(world);
}

// A>>>   Only the right lane is fed.
static void a_jam_is_told_metered_and_explained(void) {
    BwWorld *world = WORLD(.lanes = 2);
    OK(BUILD(
        world, 0, 0, SOURCE, .facing = EAST, .items = &(BwItem){.kind = ORE}, .item_count = 1,
        .lane = BW_LANE_RIGHT));
    for (int32_t x = 1; x <= 3; x++) {
        OK(BUILD(world, x, 0, BELT, .facing = EAST));
    }
    BwTopics topics = 0;
    OK(bw_world_subscribe(world, BW_TOPICS_JAMS | BW_TOPICS_SOLD));
    OK(bw_world_topics(world, &topics));
    EQUAL(topics, BW_TOPICS_JAMS | BW_TOPICS_SOLD);
    uint32_t seconds = 0;
    OK(bw_world_set_jam_seconds(world, 2));
    OK(bw_world_jam_seconds(world, &seconds));
    EQUAL(seconds, 2);
    OK(APPLY(world, METER_ON, .tile = {1, 0}));
    OK(bw_world_step(world, 400));

    BwEvent event;
    BwBuffer events = BW_BUFFER(&event, 1);
    OK(bw_world_take_events(world, &events));
    CHECK(event.what == BW_HAPPENING_JAMMED && event.heading == EAST);
    CHECK(event.lane == BW_LANE_RIGHT && event.tick == 240);

    const BwTile tiles[] = {{1, 0}, {9, 9}};
    BwStuck causes[2];
    BwBuffer stuck = BUFFER(causes);
    OK(bw_world_why_each_stuck(world, tiles, 2, &stuck));
    AT(causes[0].tile, 3, 0);
    CHECK(causes[0].reason == BW_REASON_DEAD_END && causes[1].reason == BW_REASON_NONE);

    uint64_t count = 1;
    BwReading reading;
    BwBuffer readings = BW_BUFFER(&reading, 1);
    OK(bw_world_meter(world, 1, 0, BW_LANE_LEFT, &count));
    EQUAL(count, 0);
    OK(bw_world_meter(world, 1, 0, BW_LANE_ALL, &count));
    EQUAL(count, 8);
    OK(bw_world_meters(world, &readings));
    CHECK(reading.tile.x == 1 && reading.items == 8 && reading.by_lane[1] == 8);
    OK(APPLY(world, METER_OFF, .tile = {1, 0}));
    ABSENT(bw_world_meter(world, 1, 0, BW_LANE_ALL, &count));

    BwDiagnostic diagnostic;
    BwBuffer diagnostics = BW_BUFFER(&diagnostic, 1);
    OK(bw_world_diagnostics(world, &diagnostics));
    CHECK(diagnostic.tile.x == 3 && diagnostic.oddity == BW_ODDITY_POINTS_NOWHERE);
    bw_world_free(world);
}

static void an_assembler_tells_its_status_and_what_it_has_made(void) {
    BwWorld *world = WORLD(.lanes = 1);
    const BwMachine *recipe = MACHINE(
        ASSEMBLER, .seconds = 1, .needs = &(BwTally){.kind = ORE, .count = 2}, .need_count = 1,
        .makes = &(BwStack){.item.kind = INGOT, .count = 1}, .make_count = 1);
    OK(bw_world_subscribe(world, BW_TOPICS_PRODUCTION));
    OK(BUILD(
        world, 0, 0, STATION, .machine = recipe, .tag = 4,
        .stock = &(BwStack){.item.kind = ORE, .count = 3}, .stock_count = 1));
    BwActivity activity = {.size = sizeof activity};
    OK(bw_world_step(world, 31));
    OK(bw_world_activity(world, 0, 0, BW_LANE_ALL, &activity));
    CHECK(activity.status == BW_MACHINE_STATUS_WORKING && activity.progress == 0.5f);
    OK(bw_world_step(world, 60));
    OK(bw_world_activity(world, 0, 0, BW_LANE_ALL, &activity));
    CHECK(activity.status == BW_MACHINE_STATUS_SHORT_OF && activity.kind == ORE);
    ABSENT(bw_world_activity(world, 1, 0, BW_LANE_ALL, &activity));

    uint64_t held = 0;
    OK(bw_world_held(world, 0, 0, BW_LANE_ALL, INGOT, &held));
    EQUAL(held, 1);
    BwProduction counts[2];
    BwBuffer buffer = BUFFER(counts);
    OK(bw_world_production(world, 4, &buffer));
    CHECK(buffer.count == 2 && counts[0].used == 2 && counts[1].made == 1);
    OK(bw_world_production(world, 5, &buffer));
    EQUAL(buffer.count, 0);
    bw_world_free(world);
}

void test_machines(void) {
    an_assembler_tells_its_status_and_what_it_has_made();
    an_assembler_crafts_while_it_has_power();
    rules_sell_one_kind_and_a_missing_exit_is_a_fault();
    a_processor_has_a_store_for_each_lane();
    a_port_loses_no_arrival_to_a_small_buffer();
    a_jam_is_told_metered_and_explained();
}
