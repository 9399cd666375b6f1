#include <stdlib.h>
#include <string.h>

#ifdef __GLIBC__
#include <nss.h>
// Glibc declares memmem only under _GNU_SOURCE, which Swift's Glibc module does not set.
extern void *memmem(const void *, size_t, const void *, size_t);
#endif

static inline const void *search_memory(const void *text, size_t count, const void *needle, size_t length) {
  return memmem(text, count, needle, length);
}

// Call before any thread starts.
static inline void confine_resolver(void) {
  // Otherwise a name would also be tried under the machine's search domains, which no --allow covers.
  setenv("LOCALDOMAIN", ".", 1);
#ifdef __GLIBC__
  // These two are built into glibc. A static executable cannot safely load the machine's other modules.
  __nss_configure_lookup("hosts", "files dns");
#endif
}
