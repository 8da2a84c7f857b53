/* All that the protocol asks of a reflective memory. To use a card through its maker's driver, fill in one of
 * these. There is no read-modify-write, since a card has none. One thread uses a memory at a time. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct FbRfmMemory FbRfmMemory;

struct FbRfmMemory
{
  size_t size;

  /* Others must see one call's bytes no later than the next call's, and reads must not overtake reads. A
   * single byte or an aligned 32-bit word moves whole, and leaves its neighbours alone. */
  void (*read) (FbRfmMemory *self, size_t offset, void *data, size_t size);
  void (*write) (FbRfmMemory *self, size_t offset, const void *data, size_t size);

  /* Interrupts the node whose bell is the word at @bell. */
  void (*signal) (FbRfmMemory *self, size_t bell);
  /* Returns at a signal, even one that came since the last wait, or after @timeout_ns. It may return early.
   */
  void (*wait) (FbRfmMemory *self, size_t bell, int64_t timeout_ns);

  /* False once the others no longer see this memory. It must then be closed, and opened again. */
  bool (*is_sound) (FbRfmMemory *self);
  void (*close) (FbRfmMemory *self);
};
