#include "fb-rfm.h"

#include <errno.h>
#include <string.h>

#define N_(text) text
#define LINE 64 /* parts start on cache lines of their own */
#define RECORD_HEAD offsetof (FbRfmRecord, values)
#define LARGEST_BLANK ((size_t) 256 << 20)

typedef struct
{
  char magic[8];
  uint32_t version;
  FbRfmLayout layout;
  uint32_t checksum;
} Header;

_Static_assert(sizeof (Header) == 28 && RECORD_HEAD == 32, "The structs are the layout");

static const uint8_t zeros[4096];

const char *
fb_rfm_error_text (FbRfmError error)
{
  static const char *const texts[] = {
    [FB_RFM_OK] = "",
    [FB_RFM_ERROR_UNPREPARED] = N_ ("No manager has prepared the memory yet"),
    [FB_RFM_ERROR_FOREIGN] = N_ ("This is not Flyball’s reflective memory, so it is left alone"),
    [FB_RFM_ERROR_VERSION] = N_ ("The memory has another version of the layout"),
    [FB_RFM_ERROR_DAMAGED] = N_ ("The memory’s header is damaged"),
    [FB_RFM_ERROR_SMALL] = N_ ("The memory is too small for its layout"),
    [FB_RFM_ERROR_NO_SUCH_NODE] = N_ ("The manager has no node of this number"),
    [FB_RFM_ERROR_TAKEN] = N_ ("Another program or link has this place in the memory"),
    [FB_RFM_ERROR_GONE] = N_ ("The memory was removed or cut short"),
    [FB_RFM_ERROR_CHANGED] = N_ ("The manager has changed the layout"),
  };

  return error == FB_RFM_ERROR_SYSTEM ? strerror (errno) : texts[error];
}

/* FNV-1a */
static uint32_t
checksum (const void *data, size_t size)
{
  uint32_t sum = 2166136261u;

  for (size_t i = 0; i < size; i++)
    sum = (sum ^ ((const uint8_t *) data)[i]) * 16777619u;
  return sum;
}

/* ---- Offsets ---- */

size_t
fb_rfm_layout_record_size (const FbRfmLayout *self)
{
  return (RECORD_HEAD + self->values * sizeof (double) + LINE - 1) / LINE * LINE;
}

static size_t
ring_size (const FbRfmLayout *self)
{
  return FB_RFM_MAX_SLOTS + self->slots * fb_rfm_layout_record_size (self);
}

size_t
fb_rfm_layout_block (const FbRfmLayout *self, unsigned node)
{
  return LINE + (node - 1) * (FB_RFM_PARAMETERS + fb_rfm_layout_record_size (self) + 2 * ring_size (self));
}

size_t
fb_rfm_layout_ring (const FbRfmLayout *self, unsigned node, FbRfmDirection direction)
{
  return fb_rfm_layout_block (self, node) + FB_RFM_PARAMETERS + fb_rfm_layout_record_size (self) +
         direction * ring_size (self);
}

size_t
fb_rfm_layout_size (const FbRfmLayout *self)
{
  return fb_rfm_layout_block (self, self->nodes + 1);
}

/* ---- The header ---- */

static bool
is_blank (FbRfmMemory *memory, size_t size)
{
  uint8_t piece[sizeof zeros];

  for (size_t at = 0; at < size; at += sizeof piece)
    {
      size_t n = size - at < sizeof piece ? size - at : sizeof piece;

      memory->read (memory, at, piece, n);
      if (memcmp (piece, zeros, n) != 0)
        return false;
    }
  return true;
}

FbRfmError
fb_rfm_layout_read (FbRfmLayout *self, FbRfmMemory *memory)
{
  Header header = { { 0 }, 0, { 0, 0, 0 }, 0 };
  size_t size = memory->size < sizeof header ? memory->size : sizeof header;

  memory->read (memory, 0, &header, size);
  *self = header.layout;
  if (memcmp (&header, zeros, sizeof header) == 0)
    return FB_RFM_ERROR_UNPREPARED;
  if (memcmp (header.magic, FB_RFM_MAGIC, sizeof header.magic) != 0)
    return FB_RFM_ERROR_FOREIGN;
  if (header.version != FB_RFM_VERSION && header.version != 0)
    return FB_RFM_ERROR_VERSION;
  if (header.checksum != checksum (&header, offsetof (Header, checksum)) || self->nodes < 1 ||
      self->nodes > FB_RFM_MAX_NODES || self->slots < FB_RFM_MIN_SLOTS || self->slots > FB_RFM_MAX_SLOTS ||
      self->values < 1 || self->values > FB_RFM_MAX_VALUES)
    return FB_RFM_ERROR_DAMAGED;
  return fb_rfm_layout_size (self) <= memory->size ? FB_RFM_OK : FB_RFM_ERROR_SMALL;
}

FbRfmError
fb_rfm_layout_verify (const FbRfmLayout *self, FbRfmMemory *memory)
{
  FbRfmLayout found;
  FbRfmError error = fb_rfm_layout_read (&found, memory);

  if (!memory->is_sound (memory))
    return FB_RFM_ERROR_GONE;
  if (error != FB_RFM_OK && error != FB_RFM_ERROR_SMALL)
    return FB_RFM_ERROR_DAMAGED;
  return memcmp (&found, self, sizeof found) == 0 ? error : FB_RFM_ERROR_CHANGED;
}

void
fb_rfm_layout_write (const FbRfmLayout *self, FbRfmMemory *memory)
{
  Header header = { .version = FB_RFM_VERSION, .layout = *self };

  memcpy (header.magic, FB_RFM_MAGIC, sizeof header.magic);
  header.checksum = checksum (&header, offsetof (Header, checksum));
  memory->write (memory, 0, &header, sizeof header);
}

FbRfmError
fb_rfm_may_prepare (FbRfmMemory *memory)
{
  FbRfmLayout found;
  FbRfmError error = fb_rfm_layout_read (&found, memory);

  /* Some files, such as the images of disks, only begin with zeros. */
  if (error == FB_RFM_ERROR_UNPREPARED && (memory->size > LARGEST_BLANK || !is_blank (memory, memory->size)))
    return FB_RFM_ERROR_FOREIGN;
  return error == FB_RFM_ERROR_FOREIGN || error == FB_RFM_ERROR_VERSION ? error : FB_RFM_OK;
}

FbRfmError
fb_rfm_layout_prepare (const FbRfmLayout *self, FbRfmMemory *memory)
{
  size_t size = fb_rfm_layout_size (self);
  FbRfmError error = size <= memory->size ? fb_rfm_may_prepare (memory) : FB_RFM_ERROR_SMALL;

  if (error != FB_RFM_OK || fb_rfm_layout_verify (self, memory) == FB_RFM_OK)
    return error;

  /* The magic number stays, so that a manager that is killed here leaves a memory that is known as ours. */
  memory->write (memory, 0, FB_RFM_MAGIC, strlen (FB_RFM_MAGIC));
  for (size_t at = strlen (FB_RFM_MAGIC); at < size; at += sizeof zeros)
    memory->write (memory, at, zeros, size - at < sizeof zeros ? size - at : sizeof zeros);
  fb_rfm_layout_write (self, memory);
  return FB_RFM_OK;
}

/* ---- Records ---- */

static uint32_t
record_checksum (const FbRfmRecord *self)
{
  size_t start = offsetof (FbRfmRecord, count);

  return checksum ((const uint8_t *) self + start, RECORD_HEAD - start + self->count * sizeof (double));
}

void
fb_rfm_record_write (FbRfmRecord *self, FbRfmMemory *memory, size_t offset)
{
  self->unused = 0;
  self->checksum = record_checksum (self);
  memory->write (memory, offset, self, RECORD_HEAD + self->count * sizeof (double));
}

bool
fb_rfm_record_read (FbRfmRecord *self, FbRfmMemory *memory, size_t offset, const FbRfmLayout *layout)
{
  memory->read (memory, offset, self, RECORD_HEAD);
  if (self->count > layout->values)
    return false;
  memory->read (memory, offset + RECORD_HEAD, self->values, self->count * sizeof (double));
  return self->checksum == record_checksum (self);
}
