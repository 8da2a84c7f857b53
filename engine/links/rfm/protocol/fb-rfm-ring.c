/* A flag passes its slot to and fro: only the writer sets it, and only the reader clears it. Sequence number
 * n goes in slot n mod N. So neither end stores its place, and either can work it out from the slots. */
#include "fb-rfm.h"

static size_t
slot_offset (const FbRfmRing *self, unsigned slot)
{
  return self->offset + FB_RFM_MAX_SLOTS + slot * fb_rfm_layout_record_size (&self->layout);
}

static void
ring_init (FbRfmRing *self, FbRfmMemory *memory, const FbRfmLayout *layout, unsigned node,
           FbRfmDirection direction)
{
  *self = (FbRfmRing){ .memory = memory,
                       .layout = *layout,
                       .offset = fb_rfm_layout_ring (layout, node, direction) };
}

void
fb_rfm_ring_open_writer (FbRfmRing *self, FbRfmMemory *memory, const FbRfmLayout *layout, unsigned node,
                         FbRfmDirection direction)
{
  FbRfmRecord record;

  ring_init (self, memory, layout, node, direction);
  self->next = 1;
  for (unsigned slot = 0; slot < layout->slots; slot++)
    if (fb_rfm_record_read (&record, memory, slot_offset (self, slot), layout) &&
        record.sequence >= self->next)
      self->next = record.sequence + 1;
}

void
fb_rfm_ring_open_reader (FbRfmRing *self, FbRfmMemory *memory, const FbRfmLayout *layout, unsigned node,
                         FbRfmDirection direction)
{
  uint8_t flags[FB_RFM_MAX_SLOTS];

  ring_init (self, memory, layout, node, direction);
  memory->read (memory, self->offset, flags, layout->slots);
  for (unsigned slot = 0; slot < layout->slots; slot++)
    if (flags[slot] != 0)
      fb_rfm_put_byte (memory, self->offset + slot, 0);
}

bool
fb_rfm_ring_put (FbRfmRing *self, FbRfmRecord *record)
{
  unsigned slot = self->next % self->layout.slots;

  if (fb_rfm_get_byte (self->memory, self->offset + slot) != 0)
    {
      self->refused++;
      return false;
    }
  record->sequence = self->next++;
  record->command = 0;
  fb_rfm_record_write (record, self->memory, slot_offset (self, slot));
  fb_rfm_put_byte (self->memory, self->offset + slot, 1);
  return true;
}

static uint64_t
read_sequence (const FbRfmRing *self, unsigned slot)
{
  uint64_t sequence;

  self->memory->read (self->memory, slot_offset (self, slot) + offsetof (FbRfmRecord, sequence), &sequence,
                      sizeof sequence);
  return sequence;
}

/* Returns the full slot to take next, or -1. */
static int
find_oldest (const FbRfmRing *self)
{
  unsigned expected = self->next % self->layout.slots;
  uint8_t flags[FB_RFM_MAX_SLOTS], any = 0;
  uint64_t least = UINT64_MAX;
  int oldest = -1;

  self->memory->read (self->memory, self->offset, flags, self->layout.slots);
  if (flags[expected] != 0 && read_sequence (self, expected) == self->next)
    return expected;
  for (unsigned slot = 0; slot < self->layout.slots; slot++)
    any |= flags[slot];
  if (any == 0)
    return -1;

  /* The first look may have passed a slot just before it was filled. This one sees all that are older than
   * the one that it found. */
  self->memory->read (self->memory, self->offset, flags, self->layout.slots);
  for (unsigned slot = 0; slot < self->layout.slots; slot++)
    if (flags[slot] != 0)
      {
        uint64_t sequence = read_sequence (self, slot);

        if (sequence <= least)
          {
            least = sequence;
            oldest = slot;
          }
      }
  return oldest;
}

bool
fb_rfm_ring_take (FbRfmRing *self, FbRfmRecord *record)
{
  /* Bounded, since a peer could write rubbish as fast as it is cleared. */
  for (unsigned tries = 0; tries < self->layout.slots; tries++)
    {
      int slot = find_oldest (self);
      bool is_sound;

      if (slot < 0)
        break;
      is_sound = fb_rfm_record_read (record, self->memory, slot_offset (self, slot), &self->layout);
      fb_rfm_put_byte (self->memory, self->offset + slot, 0);

      /* A flag that is set by mistake offers a slot that was taken already. A writer that begins again
       * starts further back than that, or soon passes it. */
      if (!is_sound || (record->sequence < self->next && self->next - record->sequence <= self->layout.slots))
        {
          self->damaged++;
          continue;
        }
      if (self->next != 0 && record->sequence > self->next)
        self->missed++;
      self->next = record->sequence + 1;
      return true;
    }
  return false;
}
