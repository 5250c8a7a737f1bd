#include "io/inputs.h"

#include "base/buffer.h"
#include "base/map.h"
#include "base/path.h"
#include "base/text.h"

#include <errno.h>
#include <stdlib.h>
#include <zlib.h>

/* What has been read of a file, which all its spellings share. */
typedef struct {
    Buffer bytes;
    bool is_complete;
    /* Kept open for a pipe, which cannot be opened again. */
    OsFile handle;
} Content;

typedef struct {
    const char *path;
    FileInfo info;
    uint64_t identity[2];
    /* It is another spelling of an earlier input. */
    bool is_alias;
    bool has_other_case;
    Content *content;
    const KindInfo *kind;
} InputFile;

typedef struct {
    const char *path;
    const char *suffix;
    uLong digest;
} InputFolder;

struct InputTable {
    OsMutex *mutex;
    Arena arena;
    ARRAY_OF(InputFile *) files;
    ARRAY_OF(InputFolder) folders;
    Map by_path;
    Map by_identity;
};

void inputs_expire(InputTable *table) {
    table->by_path = table->by_identity = (Map){.arena = &table->arena};
}

InputTable *inputs_new(Arena *arena) {
    InputTable *table = ARENA_NEW(arena, InputTable, 1);
    table->mutex = os_mutex_new(arena);
    inputs_expire(table);
    return table;
}

static void close_content(Content *content) {
    if (content->handle != OS_NO_FILE) {
        os_close(content->handle);
        content->handle = OS_NO_FILE;
    }
}

void inputs_clear(InputTable *table) {
    for (size_t i = 0; i < table->files.count; i++) {
        close_content(table->files.items[i]->content);
    }
    arena_free(&table->arena);
    *table = (InputTable){.mutex = table->mutex};
    inputs_expire(table);
}

void inputs_free(InputTable *table) {
    inputs_clear(table);
    os_mutex_free(table->mutex);
}

/* Scripts find their files in any letter case, so a missing one may appear in any. */
static bool exists_in_any_case(const char *path) {
    Arena scratch = {0};
    bool exists = path_find(&scratch, ".", path) != NULL;
    arena_free(&scratch);
    return exists;
}

static InputFile *find_or_add(InputTable *table, const char *path) {
    size_t number;
    if (map_find(&table->by_path, path, strlen(path), &number)) {
        return table->files.items[number];
    }
    Arena *arena = &table->arena;
    FileInfo info = os_file_info(path);
    InputFile *file = ARENA_NEW(arena, InputFile, 1);
    *file = (InputFile){arena_string(arena, path), info, .identity = {info.device, info.number}};
    file->has_other_case = !info.exists && exists_in_any_case(path);
    number = table->files.count;
    *ARRAY_PUSH(arena, &table->files) = file;
    map_keep_first(&table->by_path, file->path, strlen(path), number);
    if (info.number) {
        number = map_keep_first(&table->by_identity, file->identity, sizeof file->identity, number);
    }
    /* A removed file's number is given out again. */
    const InputFile *first = table->files.items[number];
    file->is_alias = first != file && (!info.is_regular || same_version(first->info, info));
    file->content = file->is_alias ? first->content : ARENA_NEW(arena, Content, 1);
    if (!file->is_alias) {
        *file->content = (Content){.bytes.arena = arena, .handle = OS_NO_FILE};
    }
    return file;
}

FileInfo inputs_add(InputTable *table, const char *path) {
    os_mutex_lock(table->mutex);
    FileInfo info = find_or_add(table, path)->info;
    os_mutex_unlock(table->mutex);
    return info;
}

/* Pipes have no size, and some files give a wrong one, so it is only a first guess. */
static bool read_more(const InputFile *file, size_t size) {
    Content *content = file->content;
    Buffer *bytes = &content->bytes;
    uint64_t guess = file->info.size >= bytes->size ? file->info.size + 1 - bytes->size : 1;
    for (uint64_t next = guess; !content->is_complete && bytes->size < size;
         next = MAX(bytes->size, 4096)) {
        size_t step = (size_t)MIN(next, size - bytes->size);
        uint64_t offset = file->info.is_regular ? bytes->size : OS_ONWARD;
        size_t got;
        bool was_read = os_read(content->handle, offset, buffer_extend(bytes, step), step, &got);
        bytes->size -= step - got;
        if (!was_read) {
            return false;
        }
        content->is_complete = got < step;
    }
    return true;
}

static bool fill(const InputFile *file, size_t size) {
    Content *content = file->content;
    if (file->info.is_folder) {
        errno = EISDIR;
        return false;
    }
    if (content->is_complete || content->bytes.size >= size) {
        return true;
    }
    if (content->handle == OS_NO_FILE) {
        content->handle = os_open_to_read(file->path);
    }
    bool was_read = content->handle != OS_NO_FILE && read_more(file, size);
    int error = errno;
    if (file->info.is_regular || content->is_complete) {
        close_content(content);
    }
    errno = error;
    return was_read;
}

bool inputs_read(InputTable *table, const char *path, size_t size, Bytes *content) {
    os_mutex_lock(table->mutex);
    const InputFile *file = find_or_add(table, path);
    bool was_read = fill(file, size);
    *content = buffer_bytes(&file->content->bytes);
    os_mutex_unlock(table->mutex);
    return was_read;
}

const KindInfo *inputs_kind(InputTable *table, const char *path) {
    /* A small file is about to be read anyway, and so is opened only once. */
    enum { SMALL_FILE = 1 << 20 };
    os_mutex_lock(table->mutex);
    InputFile *file = find_or_add(table, path);
    if (!file->kind) {
        file->kind = file->info.is_folder ? kind_of_folders() : kind_by_name(path);
    }
    if (!file->kind) {
        fill(file, file->info.size < SMALL_FILE ? SMALL_FILE : KIND_HEAD_BYTES);
        file->kind = kind_by_content(path, buffer_bytes(&file->content->bytes));
    }
    const KindInfo *kind = file->kind;
    os_mutex_unlock(table->mutex);
    return kind;
}

static int compare_names(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static bool list_names(Arena *arena, InputFolder *folder, StringList *names) {
    StringList all = {0};
    bool was_listed = os_list_folder(arena, folder->path, &all);
    int error = errno;
    if (all.count) {
        qsort(all.items, all.count, sizeof *all.items, compare_names);
    }
    size_t suffix_length = strlen(folder->suffix);
    folder->digest = was_listed;
    for (size_t i = 0; i < all.count; i++) {
        const char *name = all.items[i];
        size_t length = strlen(name);
        if (length >= suffix_length &&
            text_equal_ignoring_case(name + length - suffix_length, folder->suffix)) {
            *ARRAY_PUSH(arena, names) = name;
            folder->digest = crc32(folder->digest, (const Bytef *)name, (uInt)length + 1);
        }
    }
    errno = error;
    return was_listed;
}

bool inputs_list_folder(InputTable *table, Arena *arena, const char *path, const char *suffix,
                        StringList *names) {
    os_mutex_lock(table->mutex);
    InputFolder *folder = ARRAY_PUSH(&table->arena, &table->folders);
    folder->path = arena_string(&table->arena, path);
    folder->suffix = arena_string(&table->arena, suffix);
    bool was_listed = list_names(arena, folder, names);
    os_mutex_unlock(table->mutex);
    return was_listed;
}

bool inputs_have(InputTable *table, FileInfo file) {
    const uint64_t identity[2] = {file.device, file.number};
    size_t number;
    os_mutex_lock(table->mutex);
    bool has = map_find(&table->by_identity, identity, sizeof identity, &number);
    os_mutex_unlock(table->mutex);
    return has;
}

StringList inputs_paths(InputTable *table, Arena *arena) {
    StringList paths = {0};
    for (size_t i = 0; i < table->files.count; i++) {
        const InputFile *file = table->files.items[i];
        if (file->info.is_regular && !file->is_alias) {
            *ARRAY_PUSH(arena, &paths) = file->path;
        }
    }
    return paths;
}

const char *inputs_used_up(InputTable *table) {
    for (size_t i = 0; i < table->files.count; i++) {
        const InputFile *file = table->files.items[i];
        if (!file->info.is_regular && file->content->bytes.size) {
            return file->path;
        }
    }
    return NULL;
}

static bool poll_file(InputFile *file) {
    FileInfo before = file->info;
    bool had_other_case = file->has_other_case;
    file->info = os_file_info(file->path);
    file->has_other_case = !file->info.exists && exists_in_any_case(file->path);
    if (before.exists && !before.is_regular) {
        return !file->info.exists || file->info.is_regular;
    }
    return !same_version(before, file->info) || file->has_other_case != had_other_case;
}

const char *inputs_poll(InputTable *table) {
    const char *changed = NULL;
    for (size_t i = 0; i < table->files.count; i++) {
        InputFile *file = table->files.items[i];
        changed = poll_file(file) && !changed ? file->path : changed;
    }
    for (size_t i = 0; i < table->folders.count; i++) {
        Arena scratch = {0};
        InputFolder *folder = &table->folders.items[i];
        uLong before = folder->digest;
        list_names(&scratch, folder, &(StringList){0});
        changed = folder->digest != before && !changed ? folder->path : changed;
        arena_free(&scratch);
    }
    return changed;
}
