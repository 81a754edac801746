// A sawmill that is written as data, and the loop of a game that draws its belt.

#include <beltwork.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum { LOG, PLANK };

static void check(BwStatus status) {
    if (status < 0) {
        fprintf(stderr, "error: %s\n", bw_error_message());
        exit(EXIT_FAILURE);
    }
}

// A>MY   Thick logs are sawn, and leave by exit 0. Thin ones leave by exit 1.
//   Z
static void build(BwWorld *world) {
    // A log's payload is its girth.
    const BwItem logs[] = {{.kind = LOG, .payload = 45}, {.kind = LOG, .payload = 12}};
    const BwTransform saw[] = {
        {.type = BW_TRANSFORM_TYPE_WAIT, .seconds = 0.2},
        {.type = BW_TRANSFORM_TYPE_BECOME, .item.kind = PLANK},
        {.type = BW_TRANSFORM_TYPE_MOVE_ON, .exits = 1 << 0},
    };
    const BwTransform reject = {.type = BW_TRANSFORM_TYPE_MOVE_ON, .exits = 1 << 1};
    const BwRule rules[] = {
        {.kind = LOG, .payloads_from = 30, .transforms = saw, .transform_count = 3},
        {.kind = LOG, .transforms = &reject, .transform_count = 1},
    };
    const BwMachine sawmill = {
        sizeof sawmill, BW_MACHINE_TYPE_SELECTIVE_TRANSFORMER, .rules = rules, .rule_count = 2};
    const BwExit exits[] = {{.side = BW_DIRECTION_EAST}, {.side = BW_DIRECTION_SOUTH}};

    const BwPart source = {
        sizeof source, BW_PART_TYPE_SOURCE, BW_DIRECTION_EAST, .items = logs, .item_count = 2};
    const BwPart belt = {sizeof belt, BW_PART_TYPE_BELT, .facing = BW_DIRECTION_EAST};
    const BwPart mill = {
        sizeof mill, BW_PART_TYPE_STATION, .machine = &sawmill, .exits = exits, .exit_count = 2};
    const BwPart sink = {sizeof sink, .type = BW_PART_TYPE_SINK};

    const BwCommand batch[] = {
        {sizeof(BwCommand), BW_COMMAND_TYPE_BUILD, {0, 0}, .part = &source},
        {sizeof(BwCommand), BW_COMMAND_TYPE_BUILD, {1, 0}, .part = &belt},
        {sizeof(BwCommand), BW_COMMAND_TYPE_BUILD, {2, 0}, .part = &mill},
        {sizeof(BwCommand), BW_COMMAND_TYPE_BUILD, {3, 0}, .part = &sink},
        {sizeof(BwCommand), BW_COMMAND_TYPE_BUILD, {2, 1}, .part = &sink},
    };
    check(bw_world_apply(world, batch, sizeof batch / sizeof *batch, NULL));
}

int main(void) {
    const BwConfig config = {sizeof config, .tick_rate = 60};
    BwWorld *world = NULL;
    check(bw_world_new(&config, &world));
    build(world);

    const BwRect camera = {-1, -1, 16, 9};
    BwVisibleItem items[64];
    BwBuffer in_view = BW_BUFFER(items, 64);
    for (int frame = 0; frame < 600; frame++) {
        check(bw_world_step(world, 1));
        check(bw_world_view(world, &camera, 1.0f, &in_view));
    }

    BwTally planks;
    BwBuffer delivered = BW_BUFFER(&planks, 1);
    check(bw_world_delivered(world, 3, 0, &delivered));
    printf("%" PRIu64 " planks, and %" PRIu64 " logs in view\n", planks.count, in_view.count);
    bw_world_free(world);
    return EXIT_SUCCESS;
}
