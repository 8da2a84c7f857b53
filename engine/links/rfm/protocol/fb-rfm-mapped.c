/* The memory as a mapped file, on Linux. */
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif

#include "fb-rfm.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/futex.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

#define DEVICE_HEAD 64 /* a device does not tell its size, so its header is mapped first */

typedef struct
{
  FbRfmMemory memory;
  int fd;
  bool is_device;
  uint8_t *base;
  uint32_t rung; /* the bell as last heard */
  volatile sig_atomic_t has_faulted;
} Mapped;

/* ---- A file that is cut short ---- */

static _Thread_local Mapped *volatile touching;
static struct sigaction old_action;

static void
on_bus_error (int number, siginfo_t *info, void *context)
{
  Mapped *self = touching;

  (void) context;
  /* Private zeros take the file's place, and the access goes on in those. */
  if (self != NULL && info->si_code > 0 &&
      (uintptr_t) info->si_addr - (uintptr_t) self->base < self->memory.size &&
      mmap (self->base, self->memory.size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED,
            -1, 0) != MAP_FAILED)
    {
      self->has_faulted = 1;
      return;
    }

  /* Any other fault comes again when this returns, and then goes its usual way. */
  sigaction (number, &old_action, NULL);
  if (info->si_code <= 0)
    (void) raise (number);
}

static void
handle_bus_errors (void)
{
  sigaction (SIGBUS, &(struct sigaction){ .sa_sigaction = on_bus_error, .sa_flags = SA_SIGINFO | SA_ONSTACK },
             &old_action);
}

/* ---- The interface ---- */

/* A device may allow only aligned words and bytes, which memcpy() does not promise. */
static void
mapped_read (FbRfmMemory *memory, size_t offset, void *data, size_t size)
{
  Mapped *self = (Mapped *) memory;
  size_t i = 0;

  touching = self;
  for (; offset % 4 == 0 && i + 4 <= size; i += 4)
    {
      uint32_t word = *(volatile uint32_t *) (self->base + offset + i);

      memcpy ((uint8_t *) data + i, &word, 4);
    }
  for (; i < size; i++)
    ((uint8_t *) data)[i] = *(volatile uint8_t *) (self->base + offset + i);
  touching = NULL;
  atomic_thread_fence (memory_order_acquire);
}

static void
mapped_write (FbRfmMemory *memory, size_t offset, const void *data, size_t size)
{
  Mapped *self = (Mapped *) memory;
  size_t i = 0;

  /* A device's mapping may combine and reorder writes, even on x86, unless the fence is a full one. */
  if (self->is_device)
    atomic_thread_fence (memory_order_seq_cst);
  atomic_thread_fence (memory_order_release);
  touching = self;
  for (; offset % 4 == 0 && i + 4 <= size; i += 4)
    {
      uint32_t word;

      memcpy (&word, (const uint8_t *) data + i, 4);
      *(volatile uint32_t *) (self->base + offset + i) = word;
    }
  for (; i < size; i++)
    *(volatile uint8_t *) (self->base + offset + i) = ((const uint8_t *) data)[i];
  touching = NULL;
}

/* Only the manager writes a bell, so its count needs no atomic step. */
static void
mapped_signal (FbRfmMemory *memory, size_t bell)
{
  uint32_t count;

  mapped_read (memory, bell, &count, sizeof count);
  count++;
  mapped_write (memory, bell, &count, sizeof count);
  syscall (SYS_futex, ((Mapped *) memory)->base + bell, FUTEX_WAKE, 1, NULL, NULL, 0);
}

static void
mapped_wait (FbRfmMemory *memory, size_t bell, int64_t timeout_ns)
{
  Mapped *self = (Mapped *) memory;
  struct timespec timeout = { timeout_ns / 1000000000, timeout_ns % 1000000000 };

  if (timeout_ns <= 0)
    return;
  /* Another computer cannot wake a futex, so a device is polled. */
  if (self->is_device ||
      (syscall (SYS_futex, self->base + bell, FUTEX_WAIT, self->rung, &timeout, NULL, 0) != 0 &&
       errno != EAGAIN && errno != ETIMEDOUT && errno != EINTR))
    nanosleep (&(struct timespec){ .tv_nsec = FB_RFM_TICK_NS }, NULL);
  mapped_read (memory, bell, &self->rung, sizeof self->rung);
}

static bool
mapped_is_sound (FbRfmMemory *memory)
{
  Mapped *self = (Mapped *) memory;
  struct stat info;

  return !self->has_faulted && fstat (self->fd, &info) == 0 &&
         (self->is_device || (info.st_nlink > 0 && (size_t) info.st_size >= memory->size));
}

static void
unmap (Mapped *self)
{
  if (self->base != NULL)
    munmap (self->base, self->memory.size);
  self->base = NULL;
  self->memory.size = 0;
}

static void
mapped_close (FbRfmMemory *memory)
{
  Mapped *self = (Mapped *) memory;

  unmap (self);
  if (self->fd >= 0)
    close (self->fd);
  free (self);
}

/* ---- Opening ---- */

static FbRfmError
map (Mapped *self, size_t size)
{
  void *base = size > 0 ? mmap (NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED, self->fd, 0) : NULL;

  if (base == MAP_FAILED)
    return FB_RFM_ERROR_SYSTEM;
  unmap (self);
  self->base = base;
  self->memory.size = size;
  return FB_RFM_OK;
}

/* Maps what there is, and writes nothing. Place 0 is the manager's. */
static FbRfmError
open_as (Mapped *self, const char *name, unsigned place)
{
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  struct flock lock = { .l_type = F_WRLCK, .l_whence = SEEK_SET, .l_start = place, .l_len = 1 };
  struct stat info;

  pthread_once (&once, handle_bus_errors);
  *self = (Mapped){ .memory = { 0, mapped_read, mapped_write, mapped_signal, mapped_wait, mapped_is_sound,
                                mapped_close } };
  /* A path is never created, or a project could put a file of its own values anywhere. */
  self->fd = strchr (name, '/') != NULL ? open (name, O_RDWR | O_CLOEXEC | O_NOCTTY | O_NONBLOCK)
                                        : shm_open (name, O_RDWR | (place == 0 ? O_CREAT : 0), 0600);
  if (self->fd < 0 || fstat (self->fd, &info) != 0)
    return errno == ENOENT && place != 0 ? FB_RFM_ERROR_UNPREPARED : FB_RFM_ERROR_SYSTEM;
  self->is_device = S_ISCHR (info.st_mode);
  if (!self->is_device && !S_ISREG (info.st_mode))
    return FB_RFM_ERROR_FOREIGN;
  if (fcntl (self->fd, F_OFD_SETLK, &lock) != 0 && (errno == EAGAIN || errno == EACCES))
    return FB_RFM_ERROR_TAKEN;
  return map (self, self->is_device ? DEVICE_HEAD : (size_t) info.st_size);
}

static FbRfmError
hand_over (Mapped *self, FbRfmError error, FbRfmMemory **memory)
{
  int cause = errno;

  *memory = error == FB_RFM_OK ? &self->memory : NULL;
  if (error != FB_RFM_OK && self != NULL)
    mapped_close (&self->memory);
  errno = cause;
  return error;
}

FbRfmError
fb_rfm_map_for_manager (const char *name, const FbRfmLayout *layout, FbRfmMemory **memory)
{
  Mapped *self = malloc (sizeof *self);
  size_t size = fb_rfm_layout_size (layout);
  FbRfmError error = self != NULL ? open_as (self, name, 0) : FB_RFM_ERROR_SYSTEM;

  if (error == FB_RFM_OK)
    error = fb_rfm_may_prepare (&self->memory);
  /* The room is reserved, so that a full disk is an error now and not a fault later. */
  if (error == FB_RFM_OK && !self->is_device && (errno = posix_fallocate (self->fd, 0, size)) != 0)
    error = FB_RFM_ERROR_SYSTEM;
  if (error == FB_RFM_OK)
    error = map (self, size);
  if (error == FB_RFM_OK)
    error = fb_rfm_layout_prepare (layout, &self->memory);
  return hand_over (self, error, memory);
}

FbRfmError
fb_rfm_map_for_node (const char *name, unsigned node, FbRfmLayout *layout, FbRfmMemory **memory)
{
  Mapped *self;
  FbRfmError error;

  if (node < 1 || node > FB_RFM_MAX_NODES)
    return hand_over (NULL, FB_RFM_ERROR_NO_SUCH_NODE, memory);
  self = malloc (sizeof *self);
  error = self != NULL ? open_as (self, name, node) : FB_RFM_ERROR_SYSTEM;
  if (error == FB_RFM_OK)
    error = fb_rfm_layout_read (layout, &self->memory);
  if (error == FB_RFM_ERROR_SMALL && self->is_device)
    error = map (self, fb_rfm_layout_size (layout));
  if (error == FB_RFM_OK && node > layout->nodes)
    error = FB_RFM_ERROR_NO_SUCH_NODE;
  return hand_over (self, error, memory);
}
