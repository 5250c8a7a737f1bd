/* Memory straight from the system. */
#ifndef CRASHSPR_BASE_OS_MEMORY_H
#define CRASHSPR_BASE_OS_MEMORY_H

#include <stddef.h>

/* Zeroed memory in the processor's large pages where the system offers them, since one page fault
 * for every 4 kB costs as much as compiling. NULL if there is none left. */
enum { OS_LARGE_PAGE = 2 << 20 };
void *os_allocate_large(size_t size);
void os_free_large(void *memory, size_t size);

#endif
