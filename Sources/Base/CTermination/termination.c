#include "termination.h"

#include <errno.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#ifdef __GLIBC__
#include <malloc.h>
#endif

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))

// Signals that are sent to stop a process.
static const int interrupts[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXCPU, SIGXFSZ};
// Signals that a crash raises. Swift's runtime has no other way to report a failed allocation.
static const int crashes[] = {SIGABRT, SIGBUS, SIGILL, SIGSEGV, SIGTRAP};

enum {
  handler_stack_size = 256 * 1024,
  // A process that cannot map this much has run out of memory.
  trial_mapping_size = 1024 * 1024,
};

struct temporary_file {
  const char *path;
  struct temporary_file *next;
};

static struct temporary_file *_Atomic temporary_files;
static struct sigaction earlier_actions[NSIG];
static int failure_status;
static bool is_own_exit;

// Files

void termination_remove_file(const char *path) {
  struct temporary_file *file = malloc_or_stop(sizeof *file);
  file->path = strdup_or_stop(path);
  file->next = temporary_files;
  temporary_files = file;
}

static void remove_temporary_files(void) {
  for (struct temporary_file *file = temporary_files; file; file = file->next) {
    unlink(file->path);
  }
}

// Ways to end

static _Noreturn void stop_with_message(const char *message) {
  // Several threads may run out of memory at once. The first one prints the message and ends the process.
  static atomic_flag is_stopping = ATOMIC_FLAG_INIT;
  while (atomic_flag_test_and_set(&is_stopping)) {
    pause();
  }
  remove_temporary_files();
  ssize_t written = write(STDERR_FILENO, message, strlen(message));
  (void)written;
  _exit(failure_status);
}

// Ending by the same signal tells the shell why the process stopped, and lets a crash reporter do its work.
static void stop_by_signal(int number) {
  remove_temporary_files();
  sigaction(number, &earlier_actions[number], NULL);
  raise(number);
}

static bool is_out_of_memory(void) {
  // A failed allocation leaves this on the thread that then crashes. A stack that cannot grow does not.
  if (errno == ENOMEM) {
    return true;
  }
  return mmap(NULL, trial_mapping_size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANON, -1, 0) == MAP_FAILED;
}

static void handle_crash(int number) {
  if (is_out_of_memory()) {
    stop_with_message("ipa-audit: out of memory, so the audit is incomplete; allow it more, or lower --jobs\n");
  }
  stop_by_signal(number);
}

// A library's exit(1) would read as a failed gate.
static void handle_exit(void) {
  if (!is_own_exit) {
    stop_with_message("ipa-audit: a library ended the program, so the audit is incomplete\n");
  }
}

void termination_exit(int status) {
  is_own_exit = true;
  exit(status);
}

// Installing the handlers

static void install(int number, void (*handler)(int)) {
  struct sigaction action = {.sa_handler = handler, .sa_flags = SA_ONSTACK};
  sigfillset(&action.sa_mask);
  sigaction(number, &action, &earlier_actions[number]);
}

static bool is_ignored(int number) {
  struct sigaction action;
  return sigaction(number, NULL, &action) == 0 && action.sa_handler == SIG_IGN;
}

// Glibc reserves 64 MiB of addresses for each thread's heap. Where a limit refuses that, it neither fails nor shares a
// heap: it maps a page for every allocation, and the run crawls.
static void fit_heaps_to_address_limit(void) {
#ifdef __GLIBC__
  const rlim_t addresses_per_heap = 256 * 1024 * 1024;
  struct rlimit limit;
  if (getrlimit(RLIMIT_AS, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY) {
    mallopt(M_ARENA_MAX, (int)(1 + limit.rlim_cur / addresses_per_heap));
  }
#endif
}

void termination_watch(int status) {
  fit_heaps_to_address_limit();
  failure_status = status;
  atexit(handle_exit);

  // The main thread's stack grows on demand, so it may be the very thing that found no memory.
  static char handler_stack[handler_stack_size];
  stack_t stack = {.ss_sp = handler_stack, .ss_size = sizeof handler_stack};
  sigaltstack(&stack, NULL);

  for (size_t index = 0; index < COUNT(crashes); index++) {
    install(crashes[index], handle_crash);
  }
  for (size_t index = 0; index < COUNT(interrupts); index++) {
    // What the caller ignores, as `nohup` does, stays ignored.
    if (!is_ignored(interrupts[index])) {
      install(interrupts[index], stop_by_signal);
    }
  }
}

// Allocators

void termination_out_of_memory(void) {
  errno = ENOMEM;
  abort();
}

static void *require_memory(void *block) {
  if (!block) {
    termination_out_of_memory();
  }
  return block;
}

// For a size of 0, the C library may return NULL without having failed.
static size_t at_least_one(size_t size) { return size > 0 ? size : 1; }

void *malloc_or_stop(size_t size) { return require_memory(malloc(at_least_one(size))); }

void *realloc_or_stop(void *block, size_t size) { return require_memory(realloc(block, at_least_one(size))); }

char *strdup_or_stop(const char *text) { return require_memory(strdup(text)); }
