// What the process does when it cannot go on. It is C because a signal handler must not allocate, and Swift code may.

#include <stddef.h>

// Installs the handlers. From here on, running out of memory, and a call of `exit` from inside a library, end the
// process with a message and `status`. Call it before any thread starts.
void termination_watch(int status);

// Ends the process normally. Any other call of `exit` is treated as a failure inside a library.
_Noreturn void termination_exit(int status);

// Has the file removed if the process ends in any other way. Call it while no other thread runs.
void termination_remove_file(const char *path);

// Ends the process because an allocation has failed.
_Noreturn void termination_out_of_memory(void);

// Allocators for libraries that would otherwise continue without the memory, and blame their input for the failure.
void *malloc_or_stop(size_t size);
void *realloc_or_stop(void *block, size_t size);
char *strdup_or_stop(const char *text);
