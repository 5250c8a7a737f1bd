#include "disc/sector.h"

enum { SUBMODE_AT = SECTOR_SUBHEADER_AT + 2, EDC_AT = 2072, FORM_2_EDC_AT = 2348 };
enum { END_OF_RECORD = 0x01, DATA = 0x08, FORM_2 = 0x20, END_OF_FILE = 0x80 };

static const uint8_t sync[SECTOR_ADDRESS_AT] = {0,    0xFF, 0xFF, 0xFF, 0xFF, 0xFF,
                                                0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0};

bool sector_has_sync(const uint8_t *raw) {
    return memcmp(raw, sync, sizeof sync) == 0;
}

const char *sector_fault(const uint8_t *raw) {
    return !sector_has_sync(raw)      ? "does not start as a data sector does"
           : raw[SECTOR_MODE_AT] != 2 ? "is not in Mode 2"
           : raw[SUBMODE_AT] & FORM_2 ? "is in Form 2, as sound and movies are"
                                      : NULL;
}

bool sector_is_blank(const uint8_t *raw) {
    size_t end = raw[SUBMODE_AT] & FORM_2 ? FORM_2_EDC_AT : EDC_AT;
    size_t at = SECTOR_DATA_AT;
    while (at < end && !raw[at]) {
        at++;
    }
    return at == end && sector_has_sync(raw) && raw[SECTOR_MODE_AT] == 2;
}

static uint8_t bcd(uint32_t value) {
    return (uint8_t)(value / 10 << 4 | value % 10);
}

void sector_set_address(uint8_t *raw, uint32_t number) {
    uint32_t seconds = number / SECTORS_PER_SECOND + 2;
    raw[SECTOR_ADDRESS_AT] = bcd(seconds / 60);
    raw[SECTOR_ADDRESS_AT + 1] = bcd(seconds % 60);
    raw[SECTOR_ADDRESS_AT + 2] = bcd(number % SECTORS_PER_SECOND);
}

void sector_start(uint8_t *raw, bool ends_file) {
    memset(raw, 0, SECTOR_DATA_AT);
    memcpy(raw, sync, sizeof sync);
    raw[SECTOR_MODE_AT] = 2;
    raw[SUBMODE_AT] = raw[SUBMODE_AT + 4] = ends_file ? DATA | END_OF_RECORD | END_OF_FILE : DATA;
}

void edc_tables_fill(EdcTables *tables) {
    for (uint32_t byte = 0; byte < 256; byte++) {
        uint32_t sum = byte;
        for (int bit = 0; bit < 64; bit++) {
            sum = sum >> 1 ^ (sum & 1 ? 0xD8018001 : 0);
            tables->slices[bit / 8][byte] = sum;
        }
    }
}

static uint32_t edc_of_word(const uint32_t slices[4][256], uint32_t word) {
    return slices[3][word & 0xFF] ^ slices[2][word >> 8 & 0xFF] ^ slices[1][word >> 16 & 0xFF] ^
           slices[0][word >> 24];
}

uint32_t edc_of(const EdcTables *tables, Bytes bytes) {
    uint32_t sum = 0;
    size_t at = 0;
    for (; at + 8 <= bytes.size; at += 8) {
        sum = edc_of_word(tables->slices + 4, sum ^ get_u32(bytes.data + at)) ^
              edc_of_word(tables->slices, get_u32(bytes.data + at + 4));
    }
    for (; at < bytes.size; at++) {
        sum = sum >> 8 ^ tables->slices[0][(sum ^ bytes.data[at]) & 0xFF];
    }
    return sum;
}

/* The ECC is two sets of Reed-Solomon words over GF(256): P down the 86 columns of the sector's
 * bytes, and Q along 52 diagonals. All words of a set advance together, a row at a time. The rows
 * are padded so that the compiler can do that in vector registers. */
enum { P_WORDS = 86, P_ROWS = 24, Q_WORDS = 52, Q_ROWS = 43, PADDED_ROW = 96 };

typedef struct {
    uint8_t sum[PADDED_ROW];
    uint8_t weighted[PADDED_ROW];
} Parity;

static inline uint8_t twice(uint8_t value) {
    return (uint8_t)((uint8_t)(value + value) ^ (value & 0x80 ? 0x1D : 0));
}

static void add_row(Parity *restrict parity, const uint8_t *restrict row) {
    for (size_t i = 0; i < PADDED_ROW; i++) {
        parity->sum[i] ^= row[i];
        parity->weighted[i] = twice(parity->weighted[i] ^ row[i]);
    }
}

static void write_parity(const Parity *parity, uint8_t *out, size_t count) {
    enum { ONE_THIRD = 0xF4 };
    uint8_t first[PADDED_ROW] = {0};
    for (int bit = 7; bit >= 0; bit--) {
        uint8_t mask = ONE_THIRD >> bit & 1 ? 0xFF : 0;
        for (size_t i = 0; i < PADDED_ROW; i++) {
            first[i] = twice(first[i]) ^ ((parity->sum[i] ^ twice(parity->weighted[i])) & mask);
        }
    }
    for (size_t i = 0; i < count; i++) {
        out[i] = first[i];
        out[count + i] = first[i] ^ parity->sum[i];
    }
}

static void write_ecc(uint8_t *covered) {
    const size_t p_at = (size_t)P_WORDS * P_ROWS;
    const size_t q_at = (size_t)Q_WORDS * Q_ROWS;
    Parity parity = {0};
    for (size_t i = 0; i < P_ROWS; i++) {
        add_row(&parity, covered + i * P_WORDS);
    }
    write_parity(&parity, covered + p_at, P_WORDS);

    uint8_t rows[Q_ROWS][PADDED_ROW] = {0};
    for (size_t word = 0; word < Q_WORDS; word += 2) {
        size_t at = word * Q_ROWS;
        for (size_t i = 0; i < Q_ROWS; i++) {
            memcpy(&rows[i][word], covered + at, 2);
            at += P_WORDS + 2;
            at -= at >= q_at ? q_at : 0;
        }
    }
    parity = (Parity){0};
    for (size_t i = 0; i < Q_ROWS; i++) {
        add_row(&parity, rows[i]);
    }
    write_parity(&parity, covered + q_at, Q_WORDS);
}

void sector_seal(const EdcTables *tables, uint8_t *raw) {
    Bytes guarded = {raw + SECTOR_SUBHEADER_AT, EDC_AT - SECTOR_SUBHEADER_AT};
    put_u32(raw + EDC_AT, edc_of(tables, guarded));
    /* The address and mode count as zero. */
    uint32_t header = get_u32(raw + SECTOR_ADDRESS_AT);
    put_u32(raw + SECTOR_ADDRESS_AT, 0);
    write_ecc(raw + SECTOR_ADDRESS_AT);
    put_u32(raw + SECTOR_ADDRESS_AT, header);
}
