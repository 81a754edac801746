// The C interface of Beltwork, a deterministic conveyor-belt engine. docs/c.md is its manual.
// cbindgen makes this file from hosts/c/src: change that, and not this.
//
// - A call that can fail returns a BwStatus. Below zero it has changed nothing, and
//   bw_error_message says why.
// - A pointer may be null only where that is said, or for a list whose count is 0. Any other points
//   to as much as its type, its count or its `size` says. What a call writes overlaps none of its
//   other arguments, and the library keeps no pointer after it returns.
// - Start a struct that has a `size` at zero, and set that to its sizeof, also to be written to.
//   One that the library has put in `storage` has the library's size, so set that of a copy too.
// - A list is given in a BwBuffer, of the record that the function names.
// - Any thread may use a handle. Several may at once if all their calls take it as const.

#ifndef BELTWORK_H
#define BELTWORK_H

#include <stdint.h>

// Initialises a BwBuffer with a pointer to an array and its capacity.
#define BW_BUFFER(records, capacity) {(records), sizeof *(records), (uint64_t)(capacity), 0}

// The version of this header. It is raised when something is added, and nothing is ever removed.
#define BW_ABI_VERSION 2

// Distances along a chain are in these parts of a tile.
#define BW_UNITS_PER_TILE 57600

// What came of a batch. One can be used again and again.
typedef struct BwApplied BwApplied;

// Commands that the library holds: to undo an edit, to paste a stamp, or for a log.
typedef struct BwBatch BwBatch;

// A factory with no grid: parts at points in 3D, the belts between them, and the items on those.
typedef struct BwFreeform BwFreeform;

// What came of such a batch. One can be used again and again.
typedef struct BwFreeformApplied BwFreeformApplied;

// Commands for a free-form world that the library holds: to undo an edit, or for a log.
typedef struct BwFreeformBatch BwFreeformBatch;

// As a `BwLog`, for a free-form world.
typedef struct BwFreeformLog BwFreeformLog;

// As a `BwSnapshot`, of a free-form world.
typedef struct BwFreeformSnapshot BwFreeformSnapshot;

// Batches of commands, each with the tick that it comes after and the player who gave it.
typedef struct BwLog BwLog;

// A world as it was, kept in memory. One that is written over keeps its memory, so reuse them.
typedef struct BwSnapshot BwSnapshot;

// A copy of a rectangle's parts, as they were built, and of the ways that items flow between them.
typedef struct BwStamp BwStamp;

// A factory: its parts, the items on them, and the tick that it has come to.
typedef struct BwWorld BwWorld;

// What came of a call. Below zero it failed and changed nothing, and `bw_error_message` says why.
typedef int32_t BwStatus;
// It was done.
#define BW_STATUS_OK 0
// What was asked about is not there, and nothing was written. This is no failure.
#define BW_STATUS_NOT_FOUND 1
// A buffer is too small. Its `count` says what is needed, and nothing is lost.
#define BW_STATUS_BUFFER_TOO_SMALL -1
// A pointer that is needed is null.
#define BW_STATUS_NULL_POINTER -2
// A value is out of range, missing, or has no meaning where it is given.
#define BW_STATUS_INVALID_ARGUMENT -3
// A part that is turned would overlap another.
#define BW_STATUS_OCCUPIED -4
// The command needs a part on the tile, or for an edge, different parts on both its sides.
#define BW_STATUS_NO_PART -5
// The part is of another type or size than the one that it is to reconfigure.
#define BW_STATUS_MISMATCH -6
// The command is for the edge model.
#define BW_STATUS_WRONG_MODEL -7
// This processor cannot run the kernel, or the system cannot start the threads.
#define BW_STATUS_UNSUPPORTED -8
// The bytes are some other sort of file.
#define BW_STATUS_WRONG_FORMAT -9
// The file is cut short, or is not as it was written.
#define BW_STATUS_DAMAGED -10
// The file or the struct needs a later release of the library.
#define BW_STATUS_NEWER -11
// The file has a machine that is written in a game's own Rust, or cannot be read.
#define BW_STATUS_UNKNOWN_MACHINE -12
// The engine met a bug of its own. The world can then only be freed.
#define BW_STATUS_PANICKED -13

// How a belt that is fed from several sides merges them.
typedef uint32_t BwJoin;
// For a belt, as its world does. For a world, fair.
#define BW_JOIN_DEFAULT 0
// The sides take turns.
#define BW_JOIN_FAIR 1
// The belt from behind goes first, and the sides fill its gaps.
#define BW_JOIN_SIDE_LOAD 2

// What decides where items go.
typedef uint32_t BwModel;
// Each part faces a way, and feeds what is there.
#define BW_MODEL_TILES 0
// Each edge between two parts flows one way, the other or not at all, as commands set it.
#define BW_MODEL_EDGES 1

// The settings of a world. A field that is zero has its default.
typedef struct {
    // The size of this struct.
    uint32_t size;
    // Ticks a second, up to 10,000. The default is 60.
    uint32_t tick_rate;
    // How many items a packed tile holds on each lane, up to 256. The default is 4.
    uint32_t items_per_tile;
    // How many lanes a belt has: 1, which is the default, or 2.
    uint32_t lanes;
    // How belts merge, unless they say otherwise. Two lanes always side-load.
    BwJoin join;
    // How belts are laid.
    BwModel model;
    // Tiles a second, for parts that name no speed; at most half a tile a tick. The default is 2.
    double speed;
} BwConfig;

// Which part a `BwPart` is. Each names the fields that it uses, and any may have `power`.
typedef uint32_t BwPartType;
// Carries items: `facing`, `speed`, `join`.
#define BW_PART_TYPE_BELT 1
// Merges, splits and sorts: `outputs`, `speed`, `prefer_in`, `prefer_out`, `filters`,
// `routes`, `overflow`, `then_prefer_in`, `then_prefer_out`.
#define BW_PART_TYPE_CONNECTOR 2
// Makes items: `facing`, `items`, `rate`, `lane`, `count`, `delay`, `stack`, `tag`,
// `first_lane`.
#define BW_PART_TYPE_SOURCE 3
// Consumes items: `width`, `height`, `rate`, `lane`, `tag`.
#define BW_PART_TYPE_SINK 4
// A belt with a machine at its centre: `facing`, `speed`, `machine`, `tag`.
#define BW_PART_TYPE_PROCESSOR 5
// A machine on a rectangle: `width`, `height`, `machine`, `facing`, `exits`, `stock`,
// `inputs`, `independent_exits`, `tag`.
#define BW_PART_TYPE_STATION 6
// Deals two belts to two others: `facing`, `speed`, `prefer_in`, `prefer_out`, `filters`,
// `routes`, `overflow`.
#define BW_PART_TYPE_SPLITTER 7
// Takes items under ground: `facing`, `speed`, `reach`.
#define BW_PART_TYPE_TUNNEL_ENTRANCE 8
// Brings them up: `facing`, `speed`, `reach`.
#define BW_PART_TYPE_TUNNEL_EXIT 9
// Lets two flows cross: `speed`.
#define BW_PART_TYPE_CROSSING 10
// Moves items from behind it to ahead of it: `facing`, `rate`, `only`, `reach`, and all the
// fields from `swing` to `drop_at`.
#define BW_PART_TYPE_INSERTER 11
// Takes items into a belt of any length, whose other end may be on any tile: `facing`,
// `speed`, `other_end`, `length`, `points`, `is_spline`.
#define BW_PART_TYPE_LINK_ENTRANCE 12
// The end that gives them: `facing`, `speed`, `other_end`.
#define BW_PART_TYPE_LINK_EXIT 13

// A way to face, or a side of a tile. Each is a bit, so `|` makes a set of sides.
typedef uint32_t BwDirection;
// No way.
#define BW_DIRECTION_NONE 0
// Towards lesser `y`.
#define BW_DIRECTION_NORTH 1
// Towards greater `x`.
#define BW_DIRECTION_EAST 2
// Towards greater `y`.
#define BW_DIRECTION_SOUTH 4
// Towards lesser `x`.
#define BW_DIRECTION_WEST 8

// One of the two chains on a belt, as seen facing the way that its items travel.
typedef uint32_t BwLane;
// Both, or the only one.
#define BW_LANE_ALL 0
// The north one, of a belt that runs east.
#define BW_LANE_LEFT 1
// The other.
#define BW_LANE_RIGHT 2

// Says that a field of a part or machine is given, where zero is a value too.
// Combine with `|`.
typedef uint32_t BwHas;
// It draws from the group `power`.
#define BW_HAS_POWER 1
// It stops after `count` items.
#define BW_HAS_COUNT 2
// It moves just the kind `only`.
#define BW_HAS_ONLY 4
// It moves just the kinds in `any_of`, even if there are none.
#define BW_HAS_ANY_OF 8
// It takes from belts at just its `inputs`, even if there are none.
#define BW_HAS_INPUTS 16
// Its exits are independent, with a backlog of `independent_exits`.
#define BW_HAS_INDEPENDENT_EXITS 32
// The assembler has an `output_limit`.
#define BW_HAS_OUTPUT_LIMIT 64
// The free-form connector has an `overflow`.
#define BW_HAS_OVERFLOW 128

// Which machine a `BwMachine` is.
typedef uint32_t BwMachineType;
// Follows its `rules`, and does `transforms` to every item that none covers.
#define BW_MACHINE_TYPE_TRANSFORMER 1
// Follows its `rules`, and refuses every item that none covers.
#define BW_MACHINE_TYPE_SELECTIVE_TRANSFORMER 2
// Takes any item up to its `capacity`, and gives them up first in, first out.
#define BW_MACHINE_TYPE_STORAGE 3
// Turns what it `needs` into what it `makes`, in so many `seconds`. It may also have
// all the fields from `recipes` on.
#define BW_MACHINE_TYPE_ASSEMBLER 4
// Hands items to the game for its `credit` and `credit_for_any`, and gives those it is sent.
#define BW_MACHINE_TYPE_PORT 5

// What a `BwTransform` does to an item.
typedef uint32_t BwTransformType;
// It leaves by whichever of `exits` has room. A list that runs out moves it on by any.
#define BW_TRANSFORM_TYPE_MOVE_ON 1
// It stays for `seconds`, and the queue forms behind it.
#define BW_TRANSFORM_TYPE_WAIT 2
// It turns into `item`.
#define BW_TRANSFORM_TYPE_BECOME 3
// It goes into the machine's store.
#define BW_TRANSFORM_TYPE_STORE 4
// It is consumed, and adds `price` to the world's `sold`.
#define BW_TRANSFORM_TYPE_SELL 5
// It is consumed.
#define BW_TRANSFORM_TYPE_DESTROY 6
// It is consumed, and goes to the game as a `BwArrival`.
#define BW_TRANSFORM_TYPE_DELIVER 7

// One thing on a belt.
typedef struct {
    // Its type, which filters and recipes see. The game chooses what each number means.
    uint16_t kind;
    // Ignored.
    uint16_t padding[3];
    // The game's own data.
    uint64_t payload;
} BwItem;

// One step of what happens to an item. The fields that its type does not name must be zero.
typedef struct {
    // What it does.
    BwTransformType type;
    // Zero.
    uint32_t reserved;
    // Bit `n` stands for exit `n`. Zero is any exit.
    uint64_t exits;
    // Up to a million.
    double seconds;
    // The item that it becomes.
    BwItem item;
    // What it fetches.
    uint64_t price;
} BwTransform;

// The transforms for the items of one kind. Where rules overlap, the first counts.
typedef struct {
    // The kind.
    uint16_t kind;
    // Ignored.
    uint16_t padding;
    // How many `transforms` there are, up to 8.
    uint32_t transform_count;
    // What happens to each such item.
    const BwTransform *transforms;
    // The least payload that it covers.
    uint64_t payloads_from;
    // It covers payloads below this one. Zero is no limit.
    uint64_t payloads_below;
} BwRule;

// So many items of a kind, whatever their payloads.
typedef struct {
    // The kind.
    uint16_t kind;
    // Ignored.
    uint16_t padding[3];
    // How many.
    uint64_t count;
} BwTally;

// So many copies of an item.
typedef struct {
    // The item.
    BwItem item;
    // How many.
    uint64_t count;
} BwStack;

// A product that only some crafts give.
typedef struct {
    // What such a craft gives.
    BwStack product;
    // The share of crafts that give it, from 0 to 1.
    double probability;
} BwChance;

// The ingredients, products and time of one craft.
typedef struct {
    // The ingredients.
    const BwTally *needs;
    // The products of every craft.
    const BwStack *makes;
    // The other products.
    const BwChance *chances;
    // How many `needs` there are, up to 256.
    uint32_t need_count;
    // How many `makes` there are, up to 256 with the `chances`.
    uint32_t make_count;
    // How many `chances` there are.
    uint32_t chance_count;
    // 1 if every product gets the payload of the ingredient that `carries` names.
    uint16_t has_carries;
    // That ingredient's kind.
    uint16_t carries;
    // How long a craft takes at a speed of 1.
    double seconds;
    // Zero. A later release may give it a meaning.
    uint64_t extension;
} BwRecipe;

// A kind of item that an assembler burns while it works.
typedef struct {
    // The kind.
    uint16_t kind;
    // Ignored.
    uint16_t padding[3];
    // The seconds of work that one item lasts.
    double seconds;
} BwFuel;

// What a processor or a station does. The fields that its type does not name must be zero.
typedef struct {
    // The size of this struct.
    uint32_t size;
    // Which machine it is.
    BwMachineType type;
    // What happens to the items of each kind.
    const BwRule *rules;
    // What happens to all other items. With none, they pass.
    const BwTransform *transforms;
    // The ingredients.
    const BwTally *needs;
    // The products.
    const BwStack *makes;
    // How many items of some kinds it may take before it is granted more.
    const BwTally *credit;
    // How many `rules` there are.
    uint32_t rule_count;
    // How many `transforms` there are, up to 8.
    uint32_t transform_count;
    // How many `needs` there are, up to 256.
    uint32_t need_count;
    // How many `makes` there are, up to 256.
    uint32_t make_count;
    // How many entries `credit` has.
    uint32_t credit_count;
    // Zero.
    uint32_t reserved;
    // How long a craft takes.
    double seconds;
    // How many items it holds.
    uint64_t capacity;
    // How many more items it may take, of any kind.
    uint64_t credit_for_any;
    // An assembler's recipes, in place of `needs`, `makes` and `seconds`. It crafts by the first
    // whose ingredients it has.
    const BwRecipe *recipes;
    // What it burns, first to last. With any listed, it works only while it has some.
    const BwFuel *fuels;
    // How many `recipes` there are, up to 256.
    uint32_t recipe_count;
    // How many `fuels` there are, up to 256.
    uint32_t fuel_count;
    // How many times as quick its crafts are as its recipes say. The default is 1.
    double speed;
    // The share of extra products. With 0.4, five crafts give the products of seven.
    double productivity;
    // Seeds the random numbers for the products that have a chance.
    uint64_t seed;
    // How many crafts' worth of each ingredient it takes in. The default is 2.
    uint32_t input_limit;
    // It pauses while more than this many crafts' worth of products wait to leave. The default is
    // 1.
    uint32_t output_limit;
    // Whether `output_limit` is given.
    BwHas has;
    // Zero.
    uint32_t spare;
} BwMachine;

// Binds a kind to an output: it leaves by no other, and that output gets only such kinds.
typedef struct {
    // The kind.
    uint16_t kind;
    // Ignored.
    uint16_t padding;
    // A connector's `BwDirection`, or a splitter's `BwHalf`.
    uint32_t output;
} BwFilter;

// A cell of the grid. `x` grows east and `y` south.
typedef struct {
    // The column.
    int32_t x;
    // The row.
    int32_t y;
} BwTile;

// A way out of a station, or into it.
typedef struct {
    // One of its tiles, counted from the north-west one.
    BwTile tile;
    // An outer side of that tile.
    BwDirection side;
} BwExit;

// The lane that an inserter drops on, in a world with two lanes.
typedef uint32_t BwDropLane;
// The one further from the inserter. If the belt runs towards it or away, the right one.
#define BW_DROP_LANE_FAR 0
// The other one.
#define BW_DROP_LANE_NEAR 1
// The left one, as seen along the belt.
#define BW_DROP_LANE_LEFT 2
// The right one.
#define BW_DROP_LANE_RIGHT 3

// Has an output take the items that pass a test. An item that passes the tests of several outputs
// may take any of them, and one that passes none takes the outputs that have no test.
typedef struct {
    // A connector's `BwDirection`, a splitter's `BwHalf`, or the number of a free-form connector's
    // port.
    uint32_t output;
    // 0 if only the `kinds` pass, and 1 if all but those do.
    uint32_t is_except;
    // The kinds.
    const uint16_t *kinds;
    // How many `kinds` there are.
    uint64_t kind_count;
    // The bits of the payload that are tested, while the others count as zero. The default is all.
    uint64_t mask;
    // The least payload that passes.
    uint64_t payloads_from;
    // The least payload above those that pass, or 0 for no limit.
    uint64_t payloads_below;
    // Zero. A later release may give it a meaning.
    uint64_t extension;
} BwRoute;

// A point in 3D, in tiles.
typedef struct {
    // East.
    double x;
    // South.
    double y;
    // Up.
    double z;
} BwPoint3;

// Anything that can be built. A field that is zero has its default, and those that its type does
// not name must be zero. The lists are copied by the call that is given them.
typedef struct {
    // The size of this struct.
    uint32_t size;
    // Which part it is.
    BwPartType type;
    // The way that items go. In the edge model a belt, source or processor needs none. A station
    // gets an exit for each tile along this side, numbered clockwise and before its `exits`.
    BwDirection facing;
    // The sides by which items leave, as a set of `BwDirection`s.
    uint32_t outputs;
    // How many tiles it covers from west to east, up to 256. The default is 1.
    uint32_t width;
    // Likewise, from north to south.
    uint32_t height;
    // How it merges its feeders.
    BwJoin join;
    // The lane that it serves.
    BwLane lane;
    // The input that wins every tie: a connector's `BwDirection`, or a splitter's `BwHalf`.
    uint32_t prefer_in;
    // The output that is filled first, likewise.
    uint32_t prefer_out;
    // Up to 64 tiles: between a tunnel's ends, 5 by default, or each way from an inserter, 1.
    uint32_t reach;
    // Which of the fields that need a flag are given.
    BwHas has;
    // The group whose power level scales its speed or rate.
    uint32_t power;
    // The one kind that it moves.
    uint16_t only;
    // Zero.
    uint16_t reserved;
    // What it does with items.
    const BwMachine *machine;
    // The items that it goes through, again and again.
    const BwItem *items;
    // The kinds that are bound to outputs.
    const BwFilter *filters;
    // Its ways out, in the order of their numbers.
    const BwExit *exits;
    // What is in its store when it is built.
    const BwStack *stock;
    // How many `items` there are.
    uint32_t item_count;
    // How many `filters` there are.
    uint32_t filter_count;
    // How many `exits` there are.
    uint32_t exit_count;
    // How many entries `stock` has.
    uint32_t stock_count;
    // Tiles a second. The default is the world's.
    double speed;
    // The most items a second. The default is no limit, or for an inserter 1.
    double rate;
    // The seconds from when it is built to when it starts.
    double delay;
    // How many items it gives in all.
    uint64_t count;
    // The seconds that an inserter's arm takes to swing out and back, and at least two ticks. The
    // default is an instant inserter. One that swings cannot have another `rate` than the default.
    double swing;
    // The kinds that it moves.
    const uint16_t *any_of;
    // The kinds that it leaves.
    const uint16_t *except;
    // How many kinds `any_of` has.
    uint32_t any_of_count;
    // How many kinds `except` has.
    uint32_t except_count;
    // How many items a swinging inserter carries, up to 255. The default is 1.
    uint32_t hand;
    // The largest stack that it or a source puts on a belt, up to 255. The default is 1.
    uint32_t stack;
    // 1 if it waits at its pickup until its hand is full.
    uint32_t full_hand;
    // The lane that it drops on.
    BwDropLane drop_lane;
    // The tile that it takes from, counted from its own. The default is `reach` tiles behind.
    BwTile pickup_at;
    // The tile that it drops on, likewise. The default is `reach` tiles ahead.
    BwTile drop_at;
    // The outputs that take the items which pass a test.
    const BwRoute *routes;
    // The only places at which a station takes from belts, in the order of their numbers.
    const BwExit *inputs;
    // The inputs that a connector prefers after `prefer_in`, from the most preferred.
    const BwDirection *then_prefer_in;
    // Likewise the outputs after `prefer_out`.
    const BwDirection *then_prefer_out;
    // How many `routes` there are, up to 256.
    uint32_t route_count;
    // How many `inputs` there are.
    uint32_t input_count;
    // How many sides `then_prefer_in` has.
    uint32_t then_prefer_in_count;
    // How many sides `then_prefer_out` has.
    uint32_t then_prefer_out_count;
    // The output that takes what the others cannot: a `BwDirection`, or a splitter's `BwHalf`.
    uint32_t overflow;
    // Lets a station's items pass those whose exits are blocked. It goes on taking items while no
    // more than this many wait to leave, which may be up to 10,000.
    uint32_t independent_exits;
    // The number under which its production counts, up to 65,535.
    uint32_t tag;
    // The lane that gets only the first of a source's two `items`. The other gets the second.
    BwLane first_lane;
    // The tile of a link's other end, counted from its own. Ends that name each other are a pair.
    BwTile other_end;
    // The tiles from the back of a link's entrance to the front of its exit. The default is 1.
    double length;
    // The path along which its items are drawn, counted from the entrance's centre.
    const BwPoint3 *points;
    // How many `points` there are. With none, its items are not drawn between its ends.
    uint32_t point_count;
    // 1 if the path is a smooth curve through the points, and 0 for straight lines.
    uint32_t is_spline;
} BwPart;

// The instructions that a world's inner loops use. Every kernel gives the same results.
typedef uint32_t BwKernel;
// The fastest that this processor has. A new world uses it.
#define BW_KERNEL_FASTEST 0
// One item or run at a time.
#define BW_KERNEL_SCALAR 1
// The vectors that every processor of the target has: SSE2, NEON or wasm's SIMD.
#define BW_KERNEL_WIDE 2
// 256-bit vectors on x86-64.
#define BW_KERNEL_AVX2 3
// 512-bit vectors on x86-64.
#define BW_KERNEL_AVX512 4

// What a `BwCommand` does. Each names the fields that it uses.
typedef uint32_t BwCommandType;
// Builds `part` with its north-west corner on `tile`, in place of all that it overlaps.
#define BW_COMMAND_TYPE_BUILD 1
// Removes the part that covers `tile`, if there is one.
#define BW_COMMAND_TYPE_REMOVE 2
// Turns the part that covers `tile`, if there is one, a quarter turn clockwise.
#define BW_COMMAND_TYPE_ROTATE 3
// Gives the part that covers `tile` the settings of `part`, and keeps its items and counts.
// It resets all else, so most games want `ADJUST`.
#define BW_COMMAND_TYPE_RECONFIGURE 4
// In the edge model, has the edge on one `side` of `tile` flow out of it.
#define BW_COMMAND_TYPE_CONNECT 5
// In the edge model, stops the flow across one `side` of `tile`.
#define BW_COMMAND_TYPE_DISCONNECT 6
// Sets the power `level` of `group`.
#define BW_COMMAND_TYPE_SET_POWER 7
// Lays copies of `item` along the chains that pass over `tile`, by `pitch` and `setback`.
#define BW_COMMAND_TYPE_FILL 8
// Lays copies of `item` along every chain, by `pitch` and `setback`.
#define BW_COMMAND_TYPE_FILL_ALL 9
// Creates `item` at the centre of `tile`, if there is room.
#define BW_COMMAND_TYPE_PUT 10
// Hands back the first of the items on `tile`, if it has any.
#define BW_COMMAND_TYPE_TAKE 11
// Hands back the item with `index` among the items on `tile`, if there is one.
#define BW_COMMAND_TYPE_TAKE_NTH 12
// Hands back all the items on `tile`.
#define BW_COMMAND_TYPE_CLEAR 13
// Lets the port that covers `tile` take `count` more items of the kind of `item`.
#define BW_COMMAND_TYPE_GRANT 14
// Lets the port that covers `tile` take `count` more items of any kind.
#define BW_COMMAND_TYPE_GRANT_ANY 15
// Creates `count` of `item` in the port that covers `tile`, to leave by `exits`.
#define BW_COMMAND_TYPE_SEND 16
// Gives `tile` a meter, unless it has one.
#define BW_COMMAND_TYPE_METER_ON 17
// Removes the meter of `tile`, if it has one.
#define BW_COMMAND_TYPE_METER_OFF 18
// Gives the part that covers `tile` the settings of `part`, and keeps its credit, its counts,
// its hand, and the share of its work that is done. It hands back what no longer fits.
#define BW_COMMAND_TYPE_ADJUST 19
// Changes the item with `index` among the items on `tile` into `item`, which keeps its place.
#define BW_COMMAND_TYPE_REPLACE 20
// Creates `item` at `position` on a `lane` of `tile`, if there is room.
#define BW_COMMAND_TYPE_PUT_AT 21
// Gives `bytes` to the machine that covers `tile`. The built-in machines ignore them.
#define BW_COMMAND_TYPE_MESSAGE 22

// One change. The fields that its type does not name must be zero.
typedef struct {
    // The size of this struct, which is the same throughout an array.
    uint32_t size;
    // What it does.
    BwCommandType type;
    // Where.
    BwTile tile;
    // What is built. Many commands may point to one part.
    const BwPart *part;
    // A side of the tile.
    BwDirection side;
    // A place among the tile's items, from 0.
    uint32_t index;
    // A power group.
    uint32_t group;
    // Zero.
    uint32_t reserved;
    // The item.
    BwItem item;
    // How many items. A send has up to a million, and a negative grant takes credit back.
    int64_t count;
    // Bit `n` stands for exit `n`. Zero is any exit.
    uint64_t exits;
    // From 0 to 1.
    double level;
    // The tiles from one item to the next. Zero packs them.
    double pitch;
    // The tiles from the first item to its chain's end.
    double setback;
    // How far across the tile the item's leading edge is, from 0 to 1.
    double position;
    // A message.
    const uint8_t *bytes;
    // How many `bytes` it has, up to 65,536.
    uint32_t byte_count;
    // A lane. The default is the left, or the only one.
    BwLane lane;
} BwCommand;

// An array of the caller's, whose contents a call replaces. `BW_BUFFER` makes one.
//
// If the records do not all fit, the call sets `count` and returns `BW_STATUS_BUFFER_TOO_SMALL`.
// Nothing is lost: make room, and call again.
typedef struct {
    // The array. It may be null if `capacity` is 0.
    void *data;
    // The size of the caller's record, so that records can grow. For bytes it is 1.
    uint64_t stride;
    // How many records the array holds.
    uint64_t capacity;
    // Set by the call: how many records there are.
    uint64_t count;
} BwBuffer;

// The rectangle between two opposite corners, in tiles. They may be infinite.
typedef struct {
    // One corner's `x`.
    double x0;
    // Its `y`.
    double y0;
    // The other's `x`.
    double x1;
    // Its `y`.
    double y1;
} BwRect;

// An item in view, laid out for an instance buffer. Its centre is at `tile + offset`.
typedef struct {
    // The tile that its centre is on. Subtract the camera's tile before adding the offset.
    BwTile tile;
    // How far east and south of the tile's north-west corner, from 0 to 1.
    float offset[2];
    // The game's own data.
    uint64_t payload;
    // The way that it travels, in radians clockwise from east.
    float heading;
    // Its type.
    uint16_t kind;
    // Zero, so that a shader can read the kind as 32 bits.
    uint16_t padding;
} BwVisibleItem;

// An item that has been picked. `BW_COMMAND_TYPE_TAKE_NTH` takes it by its `tile` and `index`.
typedef struct {
    // The size of this struct.
    uint32_t size;
    // Its place among its tile's items.
    uint32_t index;
    // The tile that has it, which may be ahead of where it is drawn.
    BwTile tile;
    // As it is drawn.
    BwVisibleItem drawn;
} BwPicked;

// A set of things to be told of. Combine sets with `|`.
typedef uint32_t BwTopics;
// Nothing, as in a new world.
#define BW_TOPICS_NONE 0
// `BW_HAPPENING_SOLD`.
#define BW_TOPICS_SOLD 1
// `BW_HAPPENING_CRAFTED`.
#define BW_TOPICS_CRAFTED 2
// `BW_HAPPENING_ARRIVED`.
#define BW_TOPICS_ARRIVED 4
// `BW_HAPPENING_JAMMED` and `BW_HAPPENING_FLOWING`.
#define BW_TOPICS_JAMS 8
// `BW_HAPPENING_PICKED_UP` and `BW_HAPPENING_DROPPED`.
#define BW_TOPICS_INSERTERS 16
// `BW_HAPPENING_ENDED`.
#define BW_TOPICS_ENDED 32
// No event. It has the world count what `bw_world_production` gives.
#define BW_TOPICS_PRODUCTION 64

// What a machine has in it.
typedef struct {
    // The size of this struct.
    uint32_t size;
    // 1 if it is waiting to be woken, as an assembler is during a craft, and otherwise 0.
    uint32_t alarm_is_set;
    // How many items are stored.
    uint64_t stored;
    // How many items are waiting to leave.
    uint64_t outgoing;
} BwStore;

// Whether a machine is working, or why it is not.
typedef uint32_t BwMachineStatus;
// It has nothing to do, and lacks nothing that it can name.
#define BW_MACHINE_STATUS_IDLE 0
// It is crafting, or an item is waiting in it.
#define BW_MACHINE_STATUS_WORKING 1
// It needs more of an ingredient or a fuel.
#define BW_MACHINE_STATUS_SHORT_OF 2
// It waits for its products to leave.
#define BW_MACHINE_STATUS_OUTPUT_FULL 3
// Its power level is 0.
#define BW_MACHINE_STATUS_NO_POWER 4

// What a machine is doing.
typedef struct {
    // The size of this struct.
    uint32_t size;
    // Whether it is working.
    BwMachineStatus status;
    // The kind that it is short of, if that is its status.
    uint16_t kind;
    // Zero.
    uint16_t reserved;
    // The share of its craft or wait that is done, from 0 to 1.
    float progress;
} BwActivity;

// Totals for a world. At all times `created == consumed + removed + live`.
typedef struct {
    // The size of this struct.
    uint32_t size;
    // Zero.
    uint32_t reserved;
    // How many chains there are.
    uint64_t chains;
    // How many joins, connectors and splitters there are.
    uint64_t connectors;
    // How many times an item has left a chain by its end.
    uint64_t hand_overs;
    // Items made by sources, machines, fills and puts, and the stock of stations.
    uint64_t created;
    // Items taken by sinks, or sold, destroyed or used up by machines.
    uint64_t consumed;
    // Items handed back by edits.
    uint64_t removed;
    // Items in the world.
    uint64_t live;
    // The sum of the prices of all items sold. It wraps.
    uint64_t sold;
    // About how many bytes the engine has allocated for it.
    uint64_t memory_bytes;
    // How many ticks were spread over several threads.
    uint64_t parallel_ticks;
} BwStats;

// A box of space, to view. A coordinate of a corner may be infinite.
typedef struct {
    // One corner.
    BwPoint3 corner;
    // The opposite one.
    BwPoint3 opposite;
    // The point that a view's positions count from. They are floats, so in a large world give one
    // near the camera.
    BwPoint3 origin;
} BwBox3;

// What a `BwFreeformCommand` does. Each names the fields that it uses.
typedef uint32_t BwFreeformCommandType;
// Places `part` or `connector` at `position`, under a `handle` that is not in use.
#define BW_FREEFORM_COMMAND_TYPE_PLACE 1
// Lays a belt with open ends along `points`, under a `handle` that is not in use. It may
// have `is_spline`, `length`, `speed` and a power `group`.
#define BW_FREEFORM_COMMAND_TYPE_LAY 2
// Removes `handle`, if it is there. The belts that were connected to it stay.
#define BW_FREEFORM_COMMAND_TYPE_REMOVE 3
// Gives `handle` the settings of `part` or `connector`, and keeps its state.
#define BW_FREEFORM_COMMAND_TYPE_ADJUST 4
// Gives the belt `handle` a `speed` and a power `group`.
#define BW_FREEFORM_COMMAND_TYPE_DRIVE 5
// Lets items pass from a `port` of `handle` to the `other_port` of `other`. Either may be
// a belt, whose port is 0.
#define BW_FREEFORM_COMMAND_TYPE_CONNECT 6
// Undoes that.
#define BW_FREEFORM_COMMAND_TYPE_DISCONNECT 7
// Sets the `pickup` and the `drop` of the inserter `handle`.
#define BW_FREEFORM_COMMAND_TYPE_AIM 8
// Cuts the belt `handle` at a `distance`. The rest becomes the belt `other`.
#define BW_FREEFORM_COMMAND_TYPE_CUT 9
// Makes the belt `other` part of the belt `handle`, after its end.
#define BW_FREEFORM_COMMAND_TYPE_JOIN 10
// Gives the belt `handle` a meter, unless it has one.
#define BW_FREEFORM_COMMAND_TYPE_METER_ON 11
// Removes the meter of the belt `handle`, if it has one.
#define BW_FREEFORM_COMMAND_TYPE_METER_OFF 12
// Sets the power `level` of `group`.
#define BW_FREEFORM_COMMAND_TYPE_SET_POWER 13
// Lays copies of `item` along the chains of the belt `handle`, by `pitch` and `setback`.
#define BW_FREEFORM_COMMAND_TYPE_FILL 14
// Lays copies of `item` along every chain, by `pitch` and `setback`.
#define BW_FREEFORM_COMMAND_TYPE_FILL_ALL 15
// Creates `item` in the station `handle`, or at a `distance` on a `lane` of that belt.
#define BW_FREEFORM_COMMAND_TYPE_PUT 16
// Hands back the item with `index` among the items of `handle`, if there is one.
#define BW_FREEFORM_COMMAND_TYPE_TAKE_NTH 17
// Hands back all the items of `handle`.
#define BW_FREEFORM_COMMAND_TYPE_CLEAR 18
// Changes the item with `index` among the items of `handle` into `item`.
#define BW_FREEFORM_COMMAND_TYPE_REPLACE 19
// Lets the port machine of `handle` take `count` more items of the kind of `item`.
#define BW_FREEFORM_COMMAND_TYPE_GRANT 20
// Lets the port machine of `handle` take `count` more items of any kind.
#define BW_FREEFORM_COMMAND_TYPE_GRANT_ANY 21
// Creates `count` of `item` in the port machine of `handle`, to leave by `exits`.
#define BW_FREEFORM_COMMAND_TYPE_SEND 22
// Gives `bytes` to the machine of `handle`.
#define BW_FREEFORM_COMMAND_TYPE_MESSAGE 23

// A point that takes items from the belts that end at its ports, and deals them to those that
// start there. Its ports are numbered from 0 to 7. With all fields zero, it serves them in turn.
typedef struct {
    // The size of this struct.
    uint32_t size;
    // Which of the fields that need a flag are given.
    BwHas has;
    // The inputs that it prefers, from the most preferred.
    const uint8_t *prefer_in;
    // Likewise the outputs.
    const uint8_t *prefer_out;
    // The outputs that take the items which pass a test.
    const BwRoute *routes;
    // How many ports `prefer_in` has.
    uint32_t prefer_in_count;
    // How many ports `prefer_out` has.
    uint32_t prefer_out_count;
    // How many `routes` there are.
    uint32_t route_count;
    // The output that takes what the others cannot.
    uint32_t overflow;
} BwFreeformConnector;

// A place in a free-form world that holds items: a part, or a belt at some distance.
typedef struct {
    // The part or the belt.
    uint32_t handle;
    // Ignored.
    uint32_t padding;
    // The tiles from a belt's start. For a part it is 0.
    double distance;
} BwSpot;

// One change to a free-form world. The fields that its type does not name must be zero.
typedef struct {
    // The size of this struct, which is the same throughout an array.
    uint32_t size;
    // What it does.
    BwFreeformCommandType type;
    // The number by which the game knows a part or a belt.
    uint32_t handle;
    // That of a second one.
    uint32_t other;
    // A port of `handle`.
    uint32_t port;
    // A port of `other`.
    uint32_t other_port;
    // Where a part stands.
    BwPoint3 position;
    // A source, sink, station, processor or inserter. Its facing, size and reach do not count.
    const BwPart *part;
    // A connector, in place of `part`.
    const BwFreeformConnector *connector;
    // A belt's path.
    const BwPoint3 *points;
    // Where an inserter takes, or null for nowhere.
    const BwSpot *pickup;
    // Where it drops, likewise.
    const BwSpot *drop;
    // A message.
    const uint8_t *bytes;
    // How many `points` there are.
    uint32_t point_count;
    // How many `bytes` there are, up to 65,536.
    uint32_t byte_count;
    // 1 if the path is a smooth curve through the points, and 0 for straight lines.
    uint32_t is_spline;
    // `BW_HAS_POWER` if a belt has a `group`.
    BwHas has;
    // A power group.
    uint32_t group;
    // A place among the items, from 0.
    uint32_t index;
    // A lane. The default is the left, or the only one.
    BwLane lane;
    // Zero.
    uint32_t reserved;
    // The item.
    BwItem item;
    // How many items. A send has up to a million, and a negative grant takes credit back.
    int64_t count;
    // Bit `n` stands for port `n`. Zero is any.
    uint64_t exits;
    // The tiles from a belt's start.
    double distance;
    // A belt's length in tiles. The default is that of its path.
    double length;
    // Tiles a second. The default is the world's.
    double speed;
    // From 0 to 1.
    double level;
    // The tiles from one item to the next. Zero packs them.
    double pitch;
    // The tiles from the first item to its chain's end.
    double setback;
} BwFreeformCommand;

// An item or a stack in a view in 3D, laid out for an instance buffer.
typedef struct {
    // Its centre, in tiles from the box's `origin`.
    float position[3];
    // The way that it travels, as a unit vector.
    float direction[3];
    // The game's own data.
    uint64_t payload;
    // Its type.
    uint16_t kind;
    // How many items it has, from 1 to 255.
    uint16_t count;
    // Zero.
    uint32_t reserved;
} BwVisibleItem3;

// The place on a belt that has been picked.
typedef struct {
    // The size of this struct.
    uint32_t size;
    // The belt.
    uint32_t belt;
    // How many tiles along it the place is.
    double distance;
    // The point there.
    BwPoint3 point;
    // The item that is drawn there, whose position counts from `point`. Its `count` is 0 if there
    // is none.
    BwVisibleItem3 item;
    // The `handle` for a command that takes that item, as long as the world has not changed.
    uint32_t holder;
    // Likewise the `index`.
    uint32_t index;
} BwFreeformPicked;

// What holds a queue up.
typedef uint32_t BwReason;
// Nothing waits, or the queue is moving freely.
#define BW_REASON_NONE 0
// The tile leads to nothing that takes items.
#define BW_REASON_DEAD_END 1
// The part's power level is 0, or too low to move anything.
#define BW_REASON_NO_POWER 2
// The machine has all that it will hold of the next item, or cannot be rid of what it has.
#define BW_REASON_MACHINE_FULL 3
// The machine would not take the next item even if it were empty. A port needs credit.
#define BW_REASON_UNWANTED 4
// The filter leaves the next item no way out.
#define BW_REASON_FILTER 5
// The queue waits for itself, round a cycle.
#define BW_REASON_LOCKED_LOOP 6
// The loop that the next item would join has no free place.
#define BW_REASON_FULL_LOOP 7
// The machine is at work, or the sink or inserter is held to its rate. This passes by itself.
#define BW_REASON_BUSY 8
// Other traffic has the right of way, or has its turn.
#define BW_REASON_GIVES_WAY 9
// The swinging inserter waits at its pickup for an item that it wants.
#define BW_REASON_NO_ITEM 10

// One of a splitter's two tiles, as seen facing the way that it does. No `BwDirection` has the
// same number, so one cannot be given for the other.
typedef uint32_t BwHalf;
// Neither.
#define BW_HALF_NONE 0
// The north one, of a splitter that faces east.
#define BW_HALF_LEFT 16
// The other.
#define BW_HALF_RIGHT 32

// An item that an edit took off the belts, and that is now the game's.
typedef struct {
    // Where it was.
    BwTile tile;
    // What it is.
    BwItem item;
} BwDisplaced;

// A stack in view, or a single item. It is a `BwVisibleItem` with a count in place of the padding.
typedef struct {
    // The tile that its centre is on. Subtract the camera's tile before adding the offset.
    BwTile tile;
    // How far east and south of the tile's north-west corner, from 0 to 1.
    float offset[2];
    // The game's own data.
    uint64_t payload;
    // The way that it travels, in radians clockwise from east.
    float heading;
    // Its type.
    uint16_t kind;
    // How many items it has, from 1 to 255.
    uint16_t count;
} BwVisibleStack;

// Where a swinging inserter is in its cycle.
typedef uint8_t BwArmPhase;
// It waits for items, or is filling its hand. An instant inserter is always here.
#define BW_ARM_PHASE_AT_PICKUP 0
// It is on its way to its drop.
#define BW_ARM_PHASE_SWINGING_OUT 1
// It is emptying its hand, or waits for room to.
#define BW_ARM_PHASE_AT_DROP 2
// It is on its way back to its pickup.
#define BW_ARM_PHASE_SWINGING_BACK 3

// The arm of an inserter in view, laid out for an instance buffer. It turns about the centre of
// `tile`, the shorter way from its pickup to its drop, or else clockwise.
typedef struct {
    // The inserter's tile.
    BwTile tile;
    // The way that the arm points, in radians clockwise from east.
    float angle;
    // How many tiles the hand is from the tile's centre.
    float reach;
    // The payload of the first item in the hand.
    uint64_t payload;
    // How far the hand is from its pickup, at 0, to its drop, at 1.
    float progress;
    // The kind of the items in the hand, if it has any.
    uint16_t kind;
    // How many items the hand holds.
    uint8_t count;
    // Where it is in its cycle.
    BwArmPhase phase;
} BwVisibleArm;

// What to draw on a tile.
typedef uint8_t BwFigure;
// A belt from one side to the opposite one.
#define BW_FIGURE_STRAIGHT 0
// A belt that turns left.
#define BW_FIGURE_CURVE_LEFT 1
// A belt that turns right.
#define BW_FIGURE_CURVE_RIGHT 2
// A belt that joins or splits.
#define BW_FIGURE_JUNCTION 3
// A connector.
#define BW_FIGURE_CONNECTOR 4
// A processor.
#define BW_FIGURE_PROCESSOR 5
// A source.
#define BW_FIGURE_SOURCE 6
// A tile of a sink.
#define BW_FIGURE_SINK 7
// A tile of a station.
#define BW_FIGURE_STATION 8
// A half of a splitter.
#define BW_FIGURE_SPLITTER 9
// The end of a tunnel at which items go down.
#define BW_FIGURE_TUNNEL_ENTRANCE 10
// The end at which they come up.
#define BW_FIGURE_TUNNEL_EXIT 11
// A crossing.
#define BW_FIGURE_CROSSING 12
// An inserter. Its output is the way that it faces.
#define BW_FIGURE_INSERTER 13
// The end of a link that takes items in.
#define BW_FIGURE_LINK_ENTRANCE 14
// The end that gives them.
#define BW_FIGURE_LINK_EXIT 15

// A tile in view that has a part on it, laid out for an instance buffer.
typedef struct {
    // Where it is.
    BwTile tile;
    // The tiles a second at which its belt runs with the power that it has, or 0 without a belt.
    float speed;
    // Its part's power level, from 0 to 1.
    float power;
    // How many tiles its part covers: from west to east, and from north to south.
    uint16_t size[2];
    // How many tiles east and south of its part's north-west one it is.
    uint16_t offset[2];
    // The sides that items come in by, as a set of `BwDirection`s.
    uint8_t inputs;
    // The sides by which it leads away, whether or not anything is there.
    uint8_t outputs;
    // Those of either sort that are linked to something. The others are open ends.
    uint8_t linked;
    // What to draw.
    BwFigure figure;
} BwVisibleTile;

// What is in a square of 16 tiles each way.
typedef struct {
    // Its north-west tile.
    BwTile corner;
    // How many items are on its belts.
    uint32_t items;
    // How many of those are packed up to their chain's end.
    uint32_t queued;
    // How many of its tiles have a part on them.
    uint16_t tiles;
    // The kind of an item from one of its fuller belts, to colour it by.
    uint16_t kind;
} BwChunkSummary;

// What a `BwEvent` tells. Each names the fields that it sets, and the others are zero.
typedef uint32_t BwHappening;
// A sink or a port took `item`.
#define BW_HAPPENING_ARRIVED 1
// A machine made `count` of `item`, or turned another into it.
#define BW_HAPPENING_CRAFTED 2
// A machine sold `item` for `price`.
#define BW_HAPPENING_SOLD 3
// The jam with this `heading` and `lane` is over.
#define BW_HAPPENING_FLOWING 4
// An item with this `heading` and `lane` has waited since the last look, and none has passed.
#define BW_HAPPENING_JAMMED 5
// An inserter took `count` of `item`.
#define BW_HAPPENING_PICKED_UP 6
// An inserter dropped `count` of `item`.
#define BW_HAPPENING_DROPPED 7
// `count` of `item` ceased to exist in a sink or a machine.
#define BW_HAPPENING_ENDED 8

// Something that the game has subscribed to.
typedef struct {
    // The tick in which it happened.
    uint64_t tick;
    // The north-west tile of the part, or for a jam, the tile on which its first item waits.
    BwTile tile;
    // What it was.
    BwHappening what;
    // How many items, or `UINT32_MAX` if more than that ended at once.
    uint32_t count;
    // The item.
    BwItem item;
    // What it fetched.
    uint64_t price;
    // The way that the waiting item would go.
    BwDirection heading;
    // Its lane.
    BwLane lane;
} BwEvent;

// An item that a port has taken, and that is now the game's.
typedef struct {
    // The tick in which it came.
    uint64_t tick;
    // The north-west tile of the port.
    BwTile tile;
    // The item.
    BwItem item;
} BwArrival;

// How a port stands.
typedef struct {
    // 1 if the part is a port. Otherwise the whole record is zero.
    uint32_t is_port;
    // Zero.
    uint32_t reserved;
    // How many items have been sent, and have yet to leave.
    uint64_t backlog;
    // How many more it may take, of all kinds together.
    uint64_t credit;
} BwPortState;

// What a meter has counted.
typedef struct {
    // Where it is.
    BwTile tile;
    // How many items have left by the tile's belts.
    uint64_t items;
    // Of those, how many by the left lane or the only one, and how many by the right.
    uint64_t by_lane[2];
} BwReading;

// Where the cause of a queue is, and what it is.
typedef struct {
    // A belt's tile, or the north-west tile of a larger part.
    BwTile tile;
    // What holds items up there.
    BwReason reason;
} BwStuck;

// How many items of one kind have been made, and how many used.
typedef struct {
    // The kind.
    uint16_t kind;
    // Zero.
    uint16_t padding[3];
    // By sources and machines.
    uint64_t made;
    // By sinks and machines.
    uint64_t used;
} BwProduction;

// What a chain starts or ends at.
typedef uint32_t BwChainEnd;
// Nothing: it is not fed, or has a dead end.
#define BW_CHAIN_END_OPEN 0
// Its own other end.
#define BW_CHAIN_END_RING 1
// A connector, source, sink or station.
#define BW_CHAIN_END_PART 2

// A series of belts with one start and one end, or a closed ring.
typedef struct {
    // The tile that it starts on.
    BwTile first_tile;
    // The way that items travel at its start.
    BwDirection heading;
    // Which lane it is.
    BwLane lane;
    // What it starts at.
    BwChainEnd start;
    // What it ends at.
    BwChainEnd end;
    // If it starts at a part, that part's north-west tile.
    BwTile start_part;
    // Likewise for its end.
    BwTile end_part;
    // The distance of its end.
    int64_t length;
    // The place among its tiles of the one that was asked about.
    uint64_t index;
} BwChain;

// An item on a chain.
typedef struct {
    // How far its leading edge is from the start. At zero or less it waits inside the part there.
    int64_t distance;
    // The item.
    BwItem item;
} BwChainItem;

// Why items stop at a tile.
typedef uint32_t BwOddity;
// It leads towards a part that leads back towards it.
#define BW_ODDITY_FACES_BACK 1
// It leads to nothing that takes items, or has no way out at all.
#define BW_ODDITY_POINTS_NOWHERE 2
// It is an end of a tunnel, and has no other end.
#define BW_ODDITY_UNPAIRED 3

// A part of the layout that is legal, but probably not meant.
typedef struct {
    // Where it is.
    BwTile tile;
    // What is odd about it.
    BwOddity oddity;
} BwDiagnostic;

// Something that a machine asked for, and the engine could not do. No item is lost by it.
typedef uint32_t BwMisbehaviour;
// It answered with more than 8 transforms.
#define BW_MISBEHAVIOUR_TOO_MANY_TRANSFORMS 1
// It asked for a time that cannot be.
#define BW_MISBEHAVIOUR_TIME_OUT_OF_RANGE 2
// It named an exit that the part does not have.
#define BW_MISBEHAVIOUR_NO_SUCH_EXIT 3

// A machine that has misbehaved.
typedef struct {
    // The north-west tile of its part.
    BwTile tile;
    // The first thing that it did wrong.
    BwMisbehaviour first;
    // Zero.
    uint32_t reserved;
    // How many things it has done wrong.
    uint64_t count;
} BwFault;

// One of a log's batches.
typedef struct {
    // The tick that it comes after.
    uint64_t tick;
    // Who gave it.
    uint32_t player;
    // Zero.
    uint32_t reserved;
} BwLogEntry;

// A batch that a world refused in a replay. It changed nothing, on any peer.
typedef struct {
    // The tick that it was to come after.
    uint64_t tick;
    // Who gave it.
    uint32_t player;
    // What applying it returned.
    BwStatus status;
    // The index of its first bad command.
    uint64_t command;
} BwRefusal;

// The arm of an inserter in a view in 3D, laid out for an instance buffer.
typedef struct {
    // Where the inserter stands, in tiles from the box's `origin`.
    float base[3];
    // Where its hand is, likewise.
    float position[3];
    // The way from the base to the hand, as a unit vector.
    float direction[3];
    // The inserter's handle.
    uint32_t inserter;
    // The payload of the first item in the hand.
    uint64_t payload;
    // How far the hand is from its pickup, at 0, to its drop, at 1.
    float progress;
    // The kind of the items in the hand, if it has any.
    uint16_t kind;
    // How many items the hand holds.
    uint8_t count;
    // Where it is in its cycle.
    BwArmPhase phase;
} BwVisibleArm3;

// A place at which items pass from one part or belt to another.
typedef struct {
    // The one that gives.
    uint32_t giver;
    // Its port.
    uint32_t giver_port;
    // The one that takes.
    uint32_t taker;
    // Its port.
    uint32_t taker_port;
} BwConnection;

// An item that an edit took out of a free-form world, and that is now the game's.
typedef struct {
    // The belt or the part that had it.
    uint32_t handle;
    // Zero.
    uint32_t reserved;
    // What it is.
    BwItem item;
} BwFreeformDisplaced;

// As a `BwEvent`, in a free-form world.
typedef struct {
    // The tick in which it happened.
    uint64_t tick;
    // The part, or for a jam, the belt at whose end its first item waits.
    uint32_t handle;
    // What it was.
    BwHappening what;
    // How many items, or `UINT32_MAX` if more than that ended at once.
    uint32_t count;
    // The lane of a jam.
    BwLane lane;
    // The item.
    BwItem item;
    // What it fetched.
    uint64_t price;
} BwFreeformEvent;

// As a `BwArrival`, in a free-form world.
typedef struct {
    // The tick in which it came.
    uint64_t tick;
    // The station.
    uint32_t handle;
    // Zero.
    uint32_t reserved;
    // The item.
    BwItem item;
} BwFreeformArrival;

// A machine of a free-form world that has misbehaved.
typedef struct {
    // Its station.
    uint32_t handle;
    // The first thing that it did wrong.
    BwMisbehaviour first;
    // How many things it has done wrong.
    uint64_t count;
} BwFreeformFault;

// As a `BwStuck`, in a free-form world.
typedef struct {
    // The belt or the part that holds items up.
    uint32_t handle;
    // What holds them up there.
    BwReason reason;
} BwFreeformStuck;

// A run of equal items that an edit took out of a vast store, and that are now the game's.
typedef struct {
    // Where they were.
    BwTile tile;
    // What each is.
    BwItem item;
    // How many there are.
    uint64_t count;
} BwDisplacedRun;

// As a `BwDisplacedRun`, in a free-form world.
typedef struct {
    // The part that had them.
    uint32_t handle;
    // Zero.
    uint32_t reserved;
    // What each is.
    BwItem item;
    // How many there are.
    uint64_t count;
} BwFreeformDisplacedRun;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// The version of the library. It serves every header up to that version.
uint32_t bw_abi_version(void);

// Why this thread's last call that did not return `BW_STATUS_OK` did not, in UTF-8. The text is
// the library's, is never null, and lasts until the thread's next such call.
const char *bw_error_message(void);

// If that call refused a batch, the index of the bad command, and otherwise -1.
int64_t bw_error_command(void);

// Makes an empty world.
BwStatus bw_world_new(const BwConfig *config, BwWorld **world);

// Frees a world, and waits for its threads to end. Null is ignored.
void bw_world_free(BwWorld *world);

// Gives the settings that a world was made with, with the defaults filled in.
BwStatus bw_world_config(const BwWorld *world, BwConfig *config);

// Says whether a part could be built in a world with some settings.
BwStatus bw_config_check_part(const BwConfig *config, const BwPart *part);

// Runs some ticks.
BwStatus bw_world_step(BwWorld *world, uint64_t ticks);

// Gives how many ticks have run.
BwStatus bw_world_tick(const BwWorld *world, uint64_t *tick);

// Gives a hash of all that decides the future, for peers to compare.
BwStatus bw_world_state_hash(const BwWorld *world, uint64_t *hash);

// Gives a world up to 256 threads of its own, which run its ticks while the caller waits. With 1,
// as in a new world, it has none, and all runs on the caller's. Results stay the same.
BwStatus bw_world_set_threads(BwWorld *world, uint32_t threads);

// Sets how busy a tick must be for the next to use several threads, roughly in parts that act.
BwStatus bw_world_set_parallel_threshold(BwWorld *world, uint64_t work);

// Gives that threshold, which counts only while the world has threads.
BwStatus bw_world_parallel_threshold(const BwWorld *world, uint64_t *work);

// Chooses the kernel, or returns `BW_STATUS_UNSUPPORTED`.
BwStatus bw_world_set_kernel(BwWorld *world, BwKernel kernel);

// Gives the kernel in use.
BwStatus bw_world_kernel(const BwWorld *world, BwKernel *kernel);

// Carries out an array of commands in order, or none if any is bad. `applied` may be null, and the
// displaced items are then dropped.
BwStatus bw_world_apply(BwWorld *world,
                        const BwCommand *commands,
                        uint64_t count,
                        BwApplied *applied);

// As `bw_world_apply`, for the commands in a batch.
BwStatus bw_world_apply_batch(BwWorld *world, const BwBatch *batch, BwApplied *applied);

// Makes an empty result.
BwApplied *bw_applied_new(void);

// Frees a result. Null is ignored.
void bw_applied_free(BwApplied *applied);

// Gives a `BwDisplaced` for each item that was taken, or no longer had a place.
BwStatus bw_applied_displaced(const BwApplied *applied, BwBuffer *items);

// Gives a `BwDisplacedRun` for each run of items that would have taken that list past 16,777,216.
BwStatus bw_applied_displaced_in_bulk(const BwApplied *applied, BwBuffer *runs);

// Gives a `BwDisplaced` for each item that was replaced, as it was before. These have ended.
BwStatus bw_applied_replaced(const BwApplied *applied, BwBuffer *items);

// Replaces the contents of `batch` with a `BW_COMMAND_TYPE_BUILD` for each part that was removed
// or built over. `bw_batch_command` then gives each part and its north-west tile.
BwStatus bw_applied_removed(const BwApplied *applied, BwBatch *batch);

// Gives each `BwTile` that may need another sprite, in reading order.
BwStatus bw_applied_reshaped(const BwApplied *applied, BwBuffer *tiles);

// Gives the index of each put that found no room and created nothing, as a `uint64_t`.
BwStatus bw_applied_no_room(const BwApplied *applied, BwBuffer *indices);

// Gives the index of each grant and send that found no port and did nothing, as a `uint64_t`.
BwStatus bw_applied_no_port(const BwApplied *applied, BwBuffer *indices);

// Gives the index of each replacement that found no item, and of each message that found no
// machine, as a `uint64_t`.
BwStatus bw_applied_no_target(const BwApplied *applied, BwBuffer *indices);

// Replaces the contents of `batch` with the commands that undo the changes to parts, edges, meters
// and power. They bring no item back.
BwStatus bw_applied_inverse(const BwApplied *applied, BwBatch *batch);

// Makes an empty batch.
BwBatch *bw_batch_new(void);

// Frees a batch. Null is ignored.
void bw_batch_free(BwBatch *batch);

// Empties a batch.
BwStatus bw_batch_clear(BwBatch *batch);

// Appends copies of an array of commands, or none if any is malformed. Whether their values suit a
// world is checked when they are applied.
BwStatus bw_batch_push(BwBatch *batch, const BwCommand *commands, uint64_t count);

// Gives how many commands a batch has.
BwStatus bw_batch_count(const BwBatch *batch, uint64_t *count);

// Gives one of a batch's commands, or `BW_STATUS_NOT_FOUND` past the last. Its part is written to
// `storage`, a buffer of bytes, and lasts while those are left alone.
BwStatus bw_batch_command(const BwBatch *batch,
                          uint64_t index,
                          BwCommand *command,
                          BwBuffer *storage);

// Makes a stamp of the parts that lie wholly in the rectangle with two tiles at opposite corners.
BwStatus bw_world_copy(const BwWorld *world,
                       int32_t x0,
                       int32_t y0,
                       int32_t x1,
                       int32_t y1,
                       BwStamp **stamp);

// Frees a stamp. Null is ignored.
void bw_stamp_free(BwStamp *stamp);

// Gives how many tiles a stamp covers: from west to east, and from north to south.
BwStatus bw_stamp_size(const BwStamp *stamp, uint32_t *width, uint32_t *height);

// Turns a stamp a quarter turn clockwise.
BwStatus bw_stamp_rotate(BwStamp *stamp);

// Swaps a stamp's east and west.
BwStatus bw_stamp_mirror(BwStamp *stamp);

// Replaces the contents of `batch` with the commands that build a stamp in a world of some model,
// with its north-west corner on a tile.
BwStatus bw_stamp_commands(const BwStamp *stamp,
                           int32_t x,
                           int32_t y,
                           BwModel model,
                           BwBatch *batch);

// Gives 1 if a stamp could be pasted with its north-west corner on a tile, and build over nothing,
// and otherwise 0.
BwStatus bw_world_fits(const BwWorld *world,
                       const BwStamp *stamp,
                       int32_t x,
                       int32_t y,
                       uint32_t *fits);

// Builds a stamp with its north-west corner on a tile, as one batch. `applied` may be null.
BwStatus bw_world_paste(BwWorld *world,
                        const BwStamp *stamp,
                        int32_t x,
                        int32_t y,
                        BwApplied *applied);

// Makes a new world of the edge model, with this one's parts, links and power levels.
BwStatus bw_world_to_edge_model(const BwWorld *world, BwWorld **converted);

// Gives a `BwVisibleItem` for each item whose centre is in a rectangle, in no set order. They are
// drawn a `fraction` of the way from where they were a tick ago, at 0, to where they are, at 1.
BwStatus bw_world_view(const BwWorld *world, const BwRect *rect, float fraction, BwBuffer *items);

// As `bw_world_view`, but gives a `BwVisibleStack` for each stack or single item.
BwStatus bw_world_view_stacks(const BwWorld *world,
                              const BwRect *rect,
                              float fraction,
                              BwBuffer *stacks);

// Gives a `BwVisibleArm` for each inserter whose tile a rectangle overlaps, in no set order.
BwStatus bw_world_view_arms(const BwWorld *world,
                            const BwRect *rect,
                            float fraction,
                            BwBuffer *arms);

// Gives a `BwVisibleTile` for each built tile that a rectangle overlaps, in no set order.
BwStatus bw_world_view_tiles(const BwWorld *world, const BwRect *rect, BwBuffer *visible);

// Gives a `BwVisibleTile` for each of some tiles that is built on.
BwStatus bw_world_view_each_tile(const BwWorld *world,
                                 const BwTile *tiles,
                                 uint64_t count,
                                 BwBuffer *visible);

// Gives a `BwChunkSummary` for each chunk that a rectangle overlaps and that has a part.
BwStatus bw_world_summarise(const BwWorld *world, const BwRect *rect, BwBuffer *chunks);

// Gives the item that is drawn nearest to a point, or `BW_STATUS_NOT_FOUND` if the centre of none
// is within `radius` tiles.
BwStatus bw_world_pick(const BwWorld *world,
                       double x,
                       double y,
                       double radius,
                       float fraction,
                       BwPicked *picked);

// Gives the least rectangle that has every built tile, or `BW_STATUS_NOT_FOUND` if there is none.
BwStatus bw_world_bounds(const BwWorld *world, BwRect *rect);

// Chooses the events that are recorded from now on. They change nothing in the world.
BwStatus bw_world_subscribe(BwWorld *world, BwTopics topics);

// Gives the events that are being recorded.
BwStatus bw_world_topics(const BwWorld *world, BwTopics *topics);

// Sets how often jams are looked for: every so many seconds, from 1, the default, to 3,600.
BwStatus bw_world_set_jam_seconds(BwWorld *world, uint32_t seconds);

// Gives the seconds from one look for jams to the next.
BwStatus bw_world_jam_seconds(const BwWorld *world, uint32_t *seconds);

// Gives each `BwEvent` since the last call that succeeded: by tick, and then by tile.
BwStatus bw_world_take_events(BwWorld *world, BwBuffer *events);

// Gives each `BwArrival` at a port since the last call that succeeded: by tick, and then by tile.
BwStatus bw_world_take_arrivals(BwWorld *world, BwBuffer *arrivals);

// Gives a `BwPortState` for each of some tiles.
BwStatus bw_world_ports(const BwWorld *world,
                        const BwTile *tiles,
                        uint64_t count,
                        BwBuffer *states);

// Gives the credit that the port on a tile has left: that for any kind, and a `BwTally` for each
// kind that has its own. Without a port, returns `BW_STATUS_NOT_FOUND`.
BwStatus bw_world_credit(const BwWorld *world,
                         int32_t x,
                         int32_t y,
                         uint64_t *for_any,
                         BwBuffer *by_kind);

// Gives how many items have left a tile by a lane since it got a meter. Without a meter, returns
// `BW_STATUS_NOT_FOUND`.
BwStatus bw_world_meter(const BwWorld *world, int32_t x, int32_t y, BwLane lane, uint64_t *items);

// Gives a `BwReading` for every meter, in reading order.
BwStatus bw_world_meters(const BwWorld *world, BwBuffer *readings);

// Follows the queue on a tile to what holds it up, and gives that one `BwStuck`. If nothing does,
// returns `BW_STATUS_NOT_FOUND`.
BwStatus bw_world_why_stuck(const BwWorld *world, int32_t x, int32_t y, BwBuffer *cause);

// Gives a `BwStuck` for each of some tiles. For one that is not stuck, the whole record is zero.
BwStatus bw_world_why_each_stuck(const BwWorld *world,
                                 const BwTile *tiles,
                                 uint64_t count,
                                 BwBuffer *causes);

// Gives the part that covers a tile, as it was built and has since been turned, and its north-west
// tile; or `BW_STATUS_NOT_FOUND`. Its lists and its machine are written to `storage`, a buffer of
// bytes, and last while those are left alone. It can be changed, and given to a command.
BwStatus bw_world_part(const BwWorld *world,
                       int32_t x,
                       int32_t y,
                       BwTile *corner,
                       BwPart *part,
                       BwBuffer *storage);

// Gives the north-west `BwTile` of every part, in reading order. This visits every tile.
BwStatus bw_world_parts(const BwWorld *world, BwBuffer *tiles);

// Gives each `BwTile` that feeds a tile, clockwise from north.
BwStatus bw_world_parents(const BwWorld *world, int32_t x, int32_t y, BwBuffer *tiles);

// Gives each `BwTile` that a tile feeds, clockwise from north.
BwStatus bw_world_children(const BwWorld *world, int32_t x, int32_t y, BwBuffer *tiles);

// Gives the set of `BwDirection`s in which edges are set to flow out of a tile. In the tile model,
// those are the sides on which it feeds a neighbour.
BwStatus bw_world_flows_out(const BwWorld *world, int32_t x, int32_t y, uint32_t *sides);

// Gives each `BwItem` on a tile's belts, front to back, and then those in its machine.
BwStatus bw_world_items_on(const BwWorld *world, int32_t x, int32_t y, BwBuffer *items);

// Gives a `BwTally` for each kind that the sink on a tile has taken, in order of kind. Without a
// sink, returns `BW_STATUS_NOT_FOUND`.
BwStatus bw_world_delivered(const BwWorld *world, int32_t x, int32_t y, BwBuffer *tallies);

// Gives what the machine on a tile has in it, or `BW_STATUS_NOT_FOUND`. A processor has one for
// each lane, and `BW_LANE_ALL` gives the left one's.
BwStatus bw_world_store(const BwWorld *world, int32_t x, int32_t y, BwLane lane, BwStore *store);

// Gives a group's power level, from 0 to 1.
BwStatus bw_world_power(const BwWorld *world, uint32_t group, double *level);

// Gives what the machine on a tile is doing, or `BW_STATUS_NOT_FOUND`. A processor has one for
// each lane, and `BW_LANE_ALL` gives the left one's.
BwStatus bw_world_activity(const BwWorld *world,
                           int32_t x,
                           int32_t y,
                           BwLane lane,
                           BwActivity *activity);

// Likewise gives how many items of a kind the machine holds, be they stored or waiting to leave.
BwStatus bw_world_held(const BwWorld *world,
                       int32_t x,
                       int32_t y,
                       BwLane lane,
                       uint16_t kind,
                       uint64_t *count);

// Gives a `BwProduction` for each kind, in order of kind: for the parts that have a tag, or with
// -1 for all. Only what happened while the game subscribed to `BW_TOPICS_PRODUCTION` counts.
BwStatus bw_world_production(const BwWorld *world, int32_t tag, BwBuffer *counts);

// Gives each `BwChain` that a tile is in, left lanes first. A connector is in none, and a crossing
// in one for each axis and lane.
BwStatus bw_world_chains_at(const BwWorld *world, int32_t x, int32_t y, BwBuffer *chains);

// Gives each `BwTile` of the `nth` of those chains, from start to end; or `BW_STATUS_NOT_FOUND`.
BwStatus bw_world_chain_tiles(const BwWorld *world,
                              int32_t x,
                              int32_t y,
                              uint32_t nth,
                              BwBuffer *tiles);

// Gives each `BwChainItem` of the `nth` of those chains, front to back; or `BW_STATUS_NOT_FOUND`.
BwStatus bw_world_chain_items(const BwWorld *world,
                              int32_t x,
                              int32_t y,
                              uint32_t nth,
                              BwBuffer *items);

// Gives counts of parts and items. This visits every chain and machine.
BwStatus bw_world_stats(const BwWorld *world, BwStats *stats);

// Gives each `BwDiagnostic`, in reading order. This visits every tile.
BwStatus bw_world_diagnostics(const BwWorld *world, BwBuffer *diagnostics);

// Gives each `BwFault`, in reading order. This visits every machine.
BwStatus bw_world_faults(const BwWorld *world, BwBuffer *faults);

// Checks that every item is accounted for and that the engine's tables agree. If not, which is a
// bug in the engine, returns `BW_STATUS_INVALID_ARGUMENT`. This visits the whole world.
BwStatus bw_world_validate(const BwWorld *world);

// Gives the bytes of a save, with `extra_count` bytes of the game's own. It has the unread events
// and arrivals.
BwStatus bw_world_save(const BwWorld *world,
                       const uint8_t *extra,
                       uint64_t extra_count,
                       BwBuffer *bytes);

// Returns `BW_STATUS_OK` if a file that starts with these bytes is meant to be the save of a grid,
// and `BW_STATUS_NOT_FOUND` if it is not.
BwStatus bw_world_is_save(const uint8_t *bytes, uint64_t count);

// Makes the world in a save, and gives the game's own bytes, which are fewer than `count`. `extra`
// may be null.
BwStatus bw_world_load(const uint8_t *bytes, uint64_t count, BwBuffer *extra, BwWorld **world);

// Makes an empty snapshot.
BwSnapshot *bw_snapshot_new(void);

// Frees a snapshot. Null is ignored.
void bw_snapshot_free(BwSnapshot *snapshot);

// Gives the tick that a snapshot was taken at, or `BW_STATUS_NOT_FOUND` if it is empty.
BwStatus bw_snapshot_tick(const BwSnapshot *snapshot, uint64_t *tick);

// Copies a whole world into a snapshot, with its unread events and arrivals.
BwStatus bw_world_snapshot(const BwWorld *world, BwSnapshot *snapshot);

// Makes a world the one in a snapshot. It keeps its threads, its kernel, its subscription and
// its seconds between looks for jams.
BwStatus bw_world_restore(BwWorld *world, const BwSnapshot *snapshot);

// Makes an empty log.
BwLog *bw_log_new(void);

// Makes the log that `bw_log_save` wrote.
BwStatus bw_log_load(const uint8_t *bytes, uint64_t count, BwLog **log);

// Frees a log. Null is ignored.
void bw_log_free(BwLog *log);

// Gives the bytes of a log, checksummed and versioned as a save is.
BwStatus bw_log_save(const BwLog *log, BwBuffer *bytes);

// Adds a copy of a batch that is to be applied once `tick` ticks have run, before the next.
BwStatus bw_log_record(BwLog *log, uint64_t tick, uint32_t player, const BwBatch *batch);

// Takes in copies of another log's batches, and gives the earliest tick for which any was news.
// If none was, returns `BW_STATUS_NOT_FOUND`, so a packet may safely come twice.
BwStatus bw_log_merge(BwLog *log, const BwLog *other, uint64_t *first_tick);

// Drops the batches before a tick. The log can then be replayed only from that tick on.
BwStatus bw_log_forget_before(BwLog *log, uint64_t tick);

// Gives a `BwLogEntry` for every batch: by tick, then by player, then as they were recorded.
BwStatus bw_log_batches(const BwLog *log, BwBuffer *entries);

// Replaces the contents of `batch` with the `nth` batch of a tick, and gives its player, for a
// game that checks or applies them itself. Past the last, returns `BW_STATUS_NOT_FOUND`.
BwStatus bw_log_at(const BwLog *log, uint64_t tick, uint32_t nth, BwBatch *batch, uint32_t *player);

// Runs a world on until it has come to a tick, applying each tick's batches before the step that
// follows it. Gives how many batches the world refused.
BwStatus bw_log_replay(const BwLog *log, BwWorld *world, uint64_t until, uint64_t *refused);

// Gives a `BwRefusal` for each batch that a world refused in its last replay.
BwStatus bw_world_refusals(const BwWorld *world, BwBuffer *refusals);

// Gives a `BwVisibleItem3` for each item on the path of a link whose centre is in a box. These are
// the items between the centres of its two ends, which `bw_world_view` leaves out.
BwStatus bw_world_view_links(const BwWorld *world,
                             const BwBox3 *bounds,
                             float fraction,
                             BwBuffer *items);

// Gives the `BwTile` of the entrance of each link whose path may pass through a box.
BwStatus bw_world_links_near(const BwWorld *world, const BwBox3 *bounds, BwBuffer *tiles);

// Makes an empty free-form world. The settings `join` and `model` do not count.
BwStatus bw_freeform_new(const BwConfig *config, BwFreeform **world);

// As `bw_world_free`.
void bw_freeform_free(BwFreeform *world);

// As `bw_world_config`.
BwStatus bw_freeform_config(const BwFreeform *world, BwConfig *config);

// As `bw_world_step`.
BwStatus bw_freeform_step(BwFreeform *world, uint64_t ticks);

// As `bw_world_tick`.
BwStatus bw_freeform_tick(const BwFreeform *world, uint64_t *tick);

// As `bw_world_state_hash`.
BwStatus bw_freeform_state_hash(const BwFreeform *world, uint64_t *hash);

// As `bw_world_set_threads`.
BwStatus bw_freeform_set_threads(BwFreeform *world, uint32_t threads);

// As `bw_world_set_parallel_threshold`.
BwStatus bw_freeform_set_parallel_threshold(BwFreeform *world, uint64_t work);

// As `bw_world_parallel_threshold`.
BwStatus bw_freeform_parallel_threshold(const BwFreeform *world, uint64_t *work);

// As `bw_world_set_kernel`.
BwStatus bw_freeform_set_kernel(BwFreeform *world, BwKernel kernel);

// As `bw_world_kernel`.
BwStatus bw_freeform_kernel(const BwFreeform *world, BwKernel *kernel);

// As `bw_world_stats`.
BwStatus bw_freeform_stats(const BwFreeform *world, BwStats *stats);

// As `bw_world_validate`.
BwStatus bw_freeform_validate(const BwFreeform *world);

// As `bw_world_apply`.
BwStatus bw_freeform_apply(BwFreeform *world,
                           const BwFreeformCommand *commands,
                           uint64_t count,
                           BwFreeformApplied *applied);

// As `bw_world_apply_batch`.
BwStatus bw_freeform_apply_batch(BwFreeform *world,
                                 const BwFreeformBatch *batch,
                                 BwFreeformApplied *applied);

// Gives a handle that has never been in use.
BwStatus bw_freeform_unused_handle(const BwFreeform *world, uint32_t *handle);

// Makes an empty result.
BwFreeformApplied *bw_freeform_applied_new(void);

// Frees a result. Null is ignored.
void bw_freeform_applied_free(BwFreeformApplied *applied);

// Gives a `BwFreeformDisplaced` for each item that was taken, or no longer had a place.
BwStatus bw_freeform_applied_displaced(const BwFreeformApplied *applied, BwBuffer *items);

// As `bw_applied_displaced_in_bulk`, with a `BwFreeformDisplacedRun` for each run.
BwStatus bw_freeform_applied_displaced_in_bulk(const BwFreeformApplied *applied, BwBuffer *runs);

// Gives a `BwFreeformDisplaced` for each item that was replaced, as it was before.
BwStatus bw_freeform_applied_replaced(const BwFreeformApplied *applied, BwBuffer *items);

// Gives the index of each command that found no room or nothing to act on, as a `uint64_t`.
BwStatus bw_freeform_applied_no_effect(const BwFreeformApplied *applied, BwBuffer *indices);

// Gives the handle of each part and belt that was added, removed or changed, as a `uint32_t`.
BwStatus bw_freeform_applied_changed(const BwFreeformApplied *applied, BwBuffer *handles);

// As `bw_applied_inverse`.
BwStatus bw_freeform_applied_inverse(const BwFreeformApplied *applied, BwFreeformBatch *batch);

// Makes an empty batch.
BwFreeformBatch *bw_freeform_batch_new(void);

// Frees a batch. Null is ignored.
void bw_freeform_batch_free(BwFreeformBatch *batch);

// As `bw_batch_clear`.
BwStatus bw_freeform_batch_clear(BwFreeformBatch *batch);

// As `bw_batch_push`.
BwStatus bw_freeform_batch_push(BwFreeformBatch *batch,
                                const BwFreeformCommand *commands,
                                uint64_t count);

// As `bw_batch_count`.
BwStatus bw_freeform_batch_count(const BwFreeformBatch *batch, uint64_t *count);

// As `bw_batch_command`.
BwStatus bw_freeform_batch_command(const BwFreeformBatch *batch,
                                   uint64_t index,
                                   BwFreeformCommand *command,
                                   BwBuffer *storage);

// Gives a `BwVisibleItem3` for each item or stack whose centre is in a box, in no set order.
// `fraction` is as for `bw_world_view`.
BwStatus bw_freeform_view(const BwFreeform *world,
                          const BwBox3 *bounds,
                          float fraction,
                          BwBuffer *items);

// Gives a `BwVisibleArm3` for each inserter that stands in a box, in no set order.
BwStatus bw_freeform_view_arms(const BwFreeform *world,
                               const BwBox3 *bounds,
                               float fraction,
                               BwBuffer *arms);

// Gives the handle of each part and belt in a box, as a `uint32_t`. It may also give some that
// are up to 16 tiles outside.
BwStatus bw_freeform_near(const BwFreeform *world, const BwBox3 *bounds, BwBuffer *handles);

// Gives the least box that has every part and belt, or `BW_STATUS_NOT_FOUND` if there are none.
BwStatus bw_freeform_bounds(const BwFreeform *world, BwBox3 *bounds);

// Gives the first place on a belt that the ray from `start` to `end` passes within `radius` of, or
// `BW_STATUS_NOT_FOUND`. To pick near a point, give it as both.
BwStatus bw_freeform_pick(const BwFreeform *world,
                          const BwPoint3 *start,
                          const BwPoint3 *end,
                          double radius,
                          float fraction,
                          BwFreeformPicked *picked);

// Gives the handle of every part and belt in order, as a `uint32_t`.
BwStatus bw_freeform_handles(const BwFreeform *world, BwBuffer *handles);

// Gives the command that would place a part or lay a belt as it is now, or `BW_STATUS_NOT_FOUND`.
// A belt's points are the polyline that its items follow. `storage` is as for `bw_world_part`.
BwStatus bw_freeform_describe(const BwFreeform *world,
                              uint32_t handle,
                              BwFreeformCommand *command,
                              BwBuffer *storage);

// Gives the command that would aim an inserter as it is now. For any other handle, it has no
// `pickup` and no `drop`.
BwStatus bw_freeform_aim(const BwFreeform *world,
                         uint32_t handle,
                         BwFreeformCommand *command,
                         BwBuffer *storage);

// Gives the point of a part, or that at a distance along a belt; or `BW_STATUS_NOT_FOUND`.
BwStatus bw_freeform_point(const BwFreeform *world,
                           uint32_t handle,
                           double distance,
                           BwPoint3 *point);

// Gives each `BwConnection` of a belt, from its start, or of a part, in the order of its ports.
BwStatus bw_freeform_connections(const BwFreeform *world, uint32_t handle, BwBuffer *connections);

// Gives each `BwItem` in a machine or a hand, or on a belt: lane by lane, from front to back.
BwStatus bw_freeform_items_on(const BwFreeform *world, uint32_t handle, BwBuffer *items);

// As `bw_world_delivered`.
BwStatus bw_freeform_delivered(const BwFreeform *world, uint32_t handle, BwBuffer *tallies);

// As `bw_world_store`.
BwStatus bw_freeform_store(const BwFreeform *world, uint32_t handle, BwStore *store);

// As `bw_world_held`.
BwStatus bw_freeform_held(const BwFreeform *world, uint32_t handle, uint16_t kind, uint64_t *count);

// As `bw_world_activity`.
BwStatus bw_freeform_activity(const BwFreeform *world, uint32_t handle, BwActivity *activity);

// As `bw_world_power`.
BwStatus bw_freeform_power(const BwFreeform *world, uint32_t group, double *level);

// Gives a `BwFreeformFault` for each machine that has misbehaved since it was placed.
BwStatus bw_freeform_faults(const BwFreeform *world, BwBuffer *faults);

// As `bw_world_subscribe`.
BwStatus bw_freeform_subscribe(BwFreeform *world, BwTopics topics);

// As `bw_world_topics`.
BwStatus bw_freeform_topics(const BwFreeform *world, BwTopics *topics);

// As `bw_world_set_jam_seconds`.
BwStatus bw_freeform_set_jam_seconds(BwFreeform *world, uint32_t seconds);

// As `bw_world_jam_seconds`.
BwStatus bw_freeform_jam_seconds(const BwFreeform *world, uint32_t *seconds);

// Gives each `BwFreeformEvent` since the last call that succeeded, by tick.
BwStatus bw_freeform_take_events(BwFreeform *world, BwBuffer *events);

// Gives each `BwFreeformArrival` since the last call that succeeded, by tick.
BwStatus bw_freeform_take_arrivals(BwFreeform *world, BwBuffer *arrivals);

// Gives one `BwPortState`, for the machine of a station.
BwStatus bw_freeform_port_state(const BwFreeform *world, uint32_t handle, BwBuffer *state);

// As `bw_world_credit`.
BwStatus bw_freeform_credit(const BwFreeform *world,
                            uint32_t handle,
                            uint64_t *for_any,
                            BwBuffer *by_kind);

// Gives how many items have left a belt by a lane since it got a meter. Without a meter, returns
// `BW_STATUS_NOT_FOUND`.
BwStatus bw_freeform_meter(const BwFreeform *world, uint32_t handle, BwLane lane, uint64_t *items);

// As `bw_world_production`.
BwStatus bw_freeform_production(const BwFreeform *world, int32_t tag, BwBuffer *counts);

// Follows the queue of a belt or a part, and gives the handle of what holds it up, and the reason.
// If nothing does, returns `BW_STATUS_NOT_FOUND`.
BwStatus bw_freeform_why_stuck(const BwFreeform *world,
                               uint32_t handle,
                               uint32_t *cause,
                               BwReason *reason);

// Gives a `BwFreeformStuck` for each of some belts and parts. For one that is not stuck, the whole
// record is zero.
BwStatus bw_freeform_why_each_stuck(const BwFreeform *world,
                                    const uint32_t *handles,
                                    uint64_t count,
                                    BwBuffer *causes);

// As `bw_world_save`.
BwStatus bw_freeform_save(const BwFreeform *world,
                          const uint8_t *extra,
                          uint64_t extra_count,
                          BwBuffer *bytes);

// As `bw_world_is_save`, for the save of a free-form world.
BwStatus bw_freeform_is_save(const uint8_t *bytes, uint64_t count);

// As `bw_world_load`.
BwStatus bw_freeform_load(const uint8_t *bytes,
                          uint64_t count,
                          BwBuffer *extra,
                          BwFreeform **world);

// As `bw_snapshot_new`.
BwFreeformSnapshot *bw_freeform_snapshot_new(void);

// As `bw_snapshot_free`.
void bw_freeform_snapshot_free(BwFreeformSnapshot *snapshot);

// As `bw_snapshot_tick`.
BwStatus bw_freeform_snapshot_tick(const BwFreeformSnapshot *snapshot, uint64_t *tick);

// As `bw_world_snapshot`.
BwStatus bw_freeform_snapshot(const BwFreeform *world, BwFreeformSnapshot *snapshot);

// As `bw_world_restore`.
BwStatus bw_freeform_restore(BwFreeform *world, const BwFreeformSnapshot *snapshot);

// As `bw_log_new`.
BwFreeformLog *bw_freeform_log_new(void);

// As `bw_log_load`.
BwStatus bw_freeform_log_load(const uint8_t *bytes, uint64_t count, BwFreeformLog **log);

// As `bw_log_free`.
void bw_freeform_log_free(BwFreeformLog *log);

// As `bw_log_save`.
BwStatus bw_freeform_log_save(const BwFreeformLog *log, BwBuffer *bytes);

// As `bw_log_record`.
BwStatus bw_freeform_log_record(BwFreeformLog *log,
                                uint64_t tick,
                                uint32_t player,
                                const BwFreeformBatch *batch);

// As `bw_log_merge`.
BwStatus bw_freeform_log_merge(BwFreeformLog *log,
                               const BwFreeformLog *other,
                               uint64_t *first_tick);

// As `bw_log_forget_before`.
BwStatus bw_freeform_log_forget_before(BwFreeformLog *log, uint64_t tick);

// As `bw_log_batches`.
BwStatus bw_freeform_log_batches(const BwFreeformLog *log, BwBuffer *entries);

// As `bw_log_at`.
BwStatus bw_freeform_log_at(const BwFreeformLog *log,
                            uint64_t tick,
                            uint32_t nth,
                            BwFreeformBatch *batch,
                            uint32_t *player);

// As `bw_log_replay`.
BwStatus bw_freeform_log_replay(const BwFreeformLog *log,
                                BwFreeform *world,
                                uint64_t until,
                                uint64_t *refused);

// As `bw_world_refusals`.
BwStatus bw_freeform_refusals(const BwFreeform *world, BwBuffer *refusals);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* BELTWORK_H */
