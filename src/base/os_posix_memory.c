#include "base/os_memory.h"

#include "base/bytes.h"

#include <sys/mman.h>

void *os_allocate_large(size_t size) {
    size = align_up(size, OS_LARGE_PAGE);
    char *mapped = mmap(NULL, size + OS_LARGE_PAGE, PROT_READ | PROT_WRITE,
                        MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (mapped == MAP_FAILED) {
        return NULL;
    }
    size_t lead = -(uintptr_t)mapped % OS_LARGE_PAGE;
    if (lead) {
        munmap(mapped, lead);
    }
    munmap(mapped + lead + size, OS_LARGE_PAGE - lead);
#ifdef MADV_HUGEPAGE
    madvise(mapped + lead, size, MADV_HUGEPAGE);
#endif
    return mapped + lead;
}

void os_free_large(void *memory, size_t size) {
    munmap(memory, align_up(size, OS_LARGE_PAGE));
}
