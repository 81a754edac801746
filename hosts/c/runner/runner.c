// Holds the C interface to the pinned hashes, as docs/contributing/checks.md describes.

#include <beltwork.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    char name[64];
    uint64_t middle;
    uint64_t last;
    uint64_t hash;
} Pin;

// The scenario and the file in hand, for a failure to name.
static Pin pin;
static char path[4096];

static void require(int holds, const char *complaint) {
    if (!holds) {
        fprintf(stderr, "error: %s: %s: %s\n", pin.name, path, complaint);
        exit(EXIT_FAILURE);
    }
}

static void check(BwStatus status) {
    if (status != BW_STATUS_OK) {
        require(0, bw_error_message());
    }
}

static FILE *open_file(const char *mode, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(path, sizeof path, format, arguments);
    va_end(arguments);
    require(length > 0 && (size_t)length < sizeof path, "the path is too long");
    FILE *file = fopen(path, mode);
    require(file != NULL, "cannot open it");
    return file;
}

// Reads the whole of a file, and closes it. The caller frees the bytes.
static uint8_t *read_all(FILE *file, size_t *count) {
    long length = fseek(file, 0, SEEK_END) == 0 ? ftell(file) : -1;
    require(length > 0, "it is empty, or cannot be read");
    *count = (size_t)length;
    rewind(file);
    uint8_t *bytes = malloc(*count);
    require(bytes != NULL && fread(bytes, 1, *count, file) == *count, "cannot read it");
    fclose(file);
    return bytes;
}

static BwWorld *load_world(FILE *file) {
    size_t count;
    uint8_t *bytes = read_all(file, &count);
    BwWorld *world = NULL;
    check(bw_world_load(bytes, count, NULL, &world));
    free(bytes);
    return world;
}

static BwLog *load_log(FILE *file) {
    size_t count;
    uint8_t *bytes = read_all(file, &count);
    BwLog *log = NULL;
    check(bw_log_load(bytes, count, &log));
    free(bytes);
    return log;
}

static void save_world(const BwWorld *world, FILE *file) {
    BwBuffer bytes = {.stride = 1};
    require(bw_world_save(world, NULL, 0, &bytes) == BW_STATUS_BUFFER_TOO_SMALL, "cannot save");
    bytes.capacity = bytes.count;
    bytes.data = malloc(bytes.capacity);
    check(bw_world_save(world, NULL, 0, &bytes));
    size_t written = fwrite(bytes.data, 1, bytes.count, file);
    require(fclose(file) == 0 && written == bytes.count, "cannot write it");
    free(bytes.data);
}

static void replay(const BwLog *log, BwWorld *world, uint64_t until) {
    uint64_t refused;
    check(bw_log_replay(log, world, until, &refused));
    require(refused == 0, "a batch was refused");
}

// Runs a world from the middle tick to the last, holds it to the hash, and frees it.
static void finish(const BwLog *log, BwWorld *world) {
    uint64_t tick;
    uint64_t hash;
    check(bw_world_tick(world, &tick));
    require(tick == pin.middle, "it was not saved at the middle tick");
    replay(log, world, pin.last);
    check(bw_world_state_hash(world, &hash));
    char complaint[80];
    snprintf(
        complaint, sizeof complaint, "the hash is %016" PRIx64 ", and %016" PRIx64 " is pinned",
        hash, pin.hash);
    require(hash == pin.hash, complaint);
    bw_world_free(world);
}

// This uses threads and resuming does not, so both are held to the hashes.
static void play(const BwLog *log, const char *folder, const char *host) {
    BwWorld *world = load_world(open_file("rb", "%s/%s.start", folder, pin.name));
    check(bw_world_set_threads(world, 3));
    check(bw_world_set_parallel_threshold(world, 0));
    replay(log, world, pin.middle);
    save_world(world, open_file("wb", "%s/%s.%s.save", folder, pin.name, host));
    finish(log, world);
}

static int read_pin(FILE *pins) {
    int fields = fscanf(
        pins, "%63s %" SCNu64 " %" SCNu64 " %" SCNx64, pin.name, &pin.middle, &pin.last, &pin.hash);
    require(fields == 4 || fields == EOF, "a line of the list is malformed");
    return fields == 4;
}

int main(int argc, char **argv) {
    int is_play = argc == 4 && strcmp(argv[1], "play") == 0;
    if (!is_play && !(argc >= 4 && strcmp(argv[1], "resume") == 0)) {
        fputs("error: expected `play FOLDER HOST` or `resume FOLDER HOST...`\n", stderr);
        return EXIT_FAILURE;
    }
    const char *folder = argv[2];
    FILE *pins = open_file("r", "%s/pins.txt", folder);
    int runs = 0;
    while (read_pin(pins)) {
        BwLog *log = load_log(open_file("rb", "%s/%s.log", folder, pin.name));
        for (int host = 3; host < argc; host++, runs++) {
            if (is_play) {
                play(log, folder, argv[host]);
            } else {
                FILE *save = open_file("rb", "%s/%s.%s.save", folder, pin.name, argv[host]);
                finish(log, load_world(save));
            }
        }
        bw_log_free(log);
    }
    fclose(pins);
    require(runs > 0, "the list has no scenario");
    if (is_play) {
        printf("%s played %d scenarios\n", argv[3], runs);
    } else {
        printf("resumed %d saves\n", runs);
    }
    return EXIT_SUCCESS;
}
