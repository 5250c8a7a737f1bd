#include "support/master.h"

#include "disc/iso.h"

#include <stdlib.h>

enum { LITTLE_TABLE_SECTOR = 18, BIG_TABLE_SECTOR = 20, ROOT_RECORD_AT = 156 };

typedef struct {
    uint8_t *image;
    size_t table_size;
} Master;

static uint8_t *data_of(const Master *master, uint32_t sector) {
    return master->image + (size_t)sector * RAW_SECTOR_BYTES + SECTOR_DATA_AT;
}

static void put_both(uint8_t *at, uint32_t value) {
    put_u32(at, value);
    put_u32(at + 4, __builtin_bswap32(value));
}

static void write_record(uint8_t *at, Bytes name, uint32_t first, size_t size, bool is_folder) {
    static const uint8_t date[] = {100, 1, 1};
    uint8_t *xa = at + align_up(33 + name.size, 2);
    at[0] = (uint8_t)(xa - at + 14);
    put_both(at + 2, first);
    put_both(at + 10, (uint32_t)size);
    memcpy(at + 18, date, sizeof date);
    at[25] = is_folder ? 2 : 0;
    at[28] = at[31] = 1;
    at[32] = (uint8_t)name.size;
    memcpy(at + 33, name.data, name.size);
    memcpy(xa + 4, (uint8_t[]){is_folder ? 0x8D : 0x0D, 0x55, 'X', 'A'}, 4);
}

static void add_record(Master *master, uint32_t folder, Bytes name, uint32_t first, size_t size,
                       bool is_folder) {
    uint8_t *data = data_of(master, folder);
    size_t at = 0;
    while (data[at]) {
        at += data[at];
    }
    if (at + 48 + name.size >= SECTOR_DATA_BYTES) {
        abort();
    }
    write_record(data + at, name, first, size, is_folder);
}

static void start_folder(Master *master, uint32_t sector, Bytes name) {
    add_record(master, sector, (Bytes){(const uint8_t[]){0}, 1}, sector, SECTOR_DATA_BYTES, true);
    add_record(master, sector, (Bytes){(const uint8_t[]){1}, 1}, MASTER_ROOT_SECTOR,
               SECTOR_DATA_BYTES, true);
    for (uint32_t table = LITTLE_TABLE_SECTOR; table < MASTER_ROOT_SECTOR; table++) {
        uint8_t *at = data_of(master, table) + master->table_size;
        bool is_big = table >= BIG_TABLE_SECTOR;
        at[0] = (uint8_t)name.size;
        put_u32(at + 2, is_big ? __builtin_bswap32(sector) : sector);
        at[6 + is_big] = 1;
        memcpy(at + 8, name.data, name.size);
    }
    master->table_size += align_up(8 + name.size, 2);
}

static void write_descriptors(Master *master, uint32_t total) {
    uint8_t *data = data_of(master, DESCRIPTOR_SECTOR);
    memcpy(data, "\1CD001\1", 8);
    memcpy(data_of(master, DESCRIPTOR_SECTOR + 1), "\377CD001\1", 8);
    put_both(data + 80, total);
    data[120] = data[123] = data[124] = data[127] = 1;
    data[129] = data[130] = SECTOR_DATA_BYTES >> 8;
    put_both(data + 132, (uint32_t)master->table_size);
    for (uint32_t i = 0; i < 4; i++) {
        uint32_t sector = LITTLE_TABLE_SECTOR + i;
        put_u32(data + 140 + (size_t)4 * i, i < 2 ? sector : __builtin_bswap32(sector));
    }
    memcpy(data + ROOT_RECORD_AT, data_of(master, MASTER_ROOT_SECTOR), 34);
    data[ROOT_RECORD_AT] = 34;
    memcpy(data + 1024, "CD-XA001", 9);
}

static Bytes folder_of(const MasterFile *file) {
    const char *slash = strchr(file->path, '/');
    return (Bytes){(const uint8_t *)file->path, slash ? (size_t)(slash - file->path) : 0};
}

static bool starts_folder(const MasterFile *files, size_t number) {
    Bytes folder = folder_of(&files[number]);
    return folder.size && (!number || !bytes_equal(folder, folder_of(&files[number - 1])));
}

static void write_content(Master *master, uint32_t first, Bytes content) {
    for (size_t at = 0; at < content.size; at += SECTOR_DATA_BYTES) {
        uint8_t *data = data_of(master, first++);
        size_t size = MIN(content.size - at, SECTOR_DATA_BYTES);
        memcpy(data, content.data + at, size);
        sector_start(data - SECTOR_DATA_AT, at + size == content.size);
    }
}

Bytes master_disc(Arena *arena, const MasterFile *files, size_t count) {
    uint32_t next = MASTER_ROOT_SECTOR + 1;
    uint32_t total = next + MASTER_CLOSING_SECTORS;
    for (size_t i = 0; i < count; i++) {
        next += starts_folder(files, i);
        total += starts_folder(files, i) + sectors_for(files[i].content.size);
    }
    Master master = {arena_alloc(arena, total, RAW_SECTOR_BYTES), 0};
    start_folder(&master, MASTER_ROOT_SECTOR, (Bytes){(const uint8_t[]){0}, 1});
    uint32_t folder_sector = MASTER_ROOT_SECTOR;
    for (size_t i = 0; i < count; i++) {
        Bytes folder = folder_of(&files[i]);
        if (starts_folder(files, i)) {
            start_folder(&master, ++folder_sector, folder);
            add_record(&master, MASTER_ROOT_SECTOR, folder, folder_sector, SECTOR_DATA_BYTES, true);
        }
        const char *name = arena_printf(arena, "%s;1", files[i].path + folder.size + !!folder.size);
        add_record(&master, folder.size ? folder_sector : MASTER_ROOT_SECTOR,
                   (Bytes){(const uint8_t *)name, strlen(name)}, next, files[i].content.size,
                   false);
        write_content(&master, next, files[i].content);
        next += sectors_for(files[i].content.size);
    }
    write_descriptors(&master, total);
    EdcTables *tables = ARENA_NEW(arena, EdcTables, 1);
    edc_tables_fill(tables);
    for (uint32_t i = 0; i < total; i++) {
        uint8_t *raw = data_of(&master, i) - SECTOR_DATA_AT;
        if (!sector_has_sync(raw)) {
            sector_start(raw, i > DESCRIPTOR_SECTOR && i <= folder_sector);
        }
        sector_set_address(raw, i);
        sector_seal(tables, raw);
    }
    return (Bytes){master.image, (size_t)total * RAW_SECTOR_BYTES};
}
