#include "engine/history/fb-packing.h"

#include "engine/model/fb-model.h"

G_STATIC_ASSERT (G_BYTE_ORDER == G_LITTLE_ENDIAN && sizeof (FbSummary) == 64);

/* A sample's first byte says what follows it. */
#define VALUE_BYTES 0x0f
#define NEW_INTERVAL 0x10
#define NEW_QUALITY 0x20

#define MAX_SAMPLE_BYTES 19

typedef union
{
  double value;
  guint64 bits;
} Bits;

static guint8
count_bytes (guint64 number)
{
  return number == 0 ? 0 : (guint8) (8 - __builtin_clzll (number) / 8);
}

static guint8 *
put (guint8 *at, guint64 number, guint n_bytes)
{
  memcpy (at, &number, sizeof number);
  return at + n_bytes;
}

GBytes *
fb_pack_samples (const FbSample *samples, guint n_samples)
{
  guint8 data[FB_CHUNK_SAMPLES * MAX_SAMPLE_BYTES], *at = data;
  gint64 last_interval_us = 0;
  FbSample last = { 0 };

  for (guint i = 0; i < n_samples; last = samples[i++])
    {
      gint64 interval_us = samples[i].time_us - last.time_us;
      guint64 change = (Bits){ samples[i].reading.value }.bits ^ (Bits) { last.reading.value }.bits;
      guint8 *head = at++;

      *head = count_bytes (change);
      at = put (at, change, *head);
      if (interval_us != last_interval_us)
        {
          *head |= NEW_INTERVAL;
          *at = count_bytes ((guint64) interval_us);
          at = put (at + 1, (guint64) interval_us, *at);
        }
      if (samples[i].reading.quality != last.reading.quality)
        {
          *head |= NEW_QUALITY;
          *at++ = (guint8) samples[i].reading.quality;
        }
      last_interval_us = interval_us;
    }
  return g_bytes_new (data, (gsize) (at - data));
}

typedef struct
{
  const guint8 *at, *end;
  gboolean is_damaged;
} Reader;

static inline guint64
take (Reader *self, guint64 n_bytes)
{
  guint64 number = 0;

  if (n_bytes > sizeof number || n_bytes > (gsize) (self->end - self->at))
    {
      self->is_damaged = TRUE;
      return 0;
    }
  if (self->end - self->at >= (ptrdiff_t) sizeof number)
    memcpy (&number, self->at, sizeof number);
  else
    memcpy (&number, self->at, n_bytes);
  self->at += n_bytes;
  return n_bytes == sizeof number ? number : number & ((G_GUINT64_CONSTANT (1) << 8 * n_bytes) - 1);
}

guint
fb_unpack_samples (const guint8 *data, gsize size, FbSample *samples)
{
  Reader reader = { data, size > 0 ? data + size : data };
  guint64 time_us = 0, interval_us = 0, quality = 0;
  Bits bits = { 0 };
  guint n = 0;

  while (reader.at < reader.end)
    {
      guint64 head = take (&reader, 1);

      bits.bits ^= take (&reader, head & VALUE_BYTES);
      if (head & NEW_INTERVAL)
        interval_us = take (&reader, take (&reader, 1));
      if (head & NEW_QUALITY)
        quality = take (&reader, 1);
      time_us += interval_us;
      if (reader.is_damaged || n == FB_CHUNK_SAMPLES || MAX (interval_us, time_us) > FB_MAX_TIME_US)
        return 0;
      samples[n++] = (FbSample){ (gint64) time_us, { bits.value, (FbQuality) quality } };
    }
  return n;
}

GBytes *
fb_pack_summaries (const FbSample *samples, guint n_samples)
{
  FbSummary summaries[FB_CHUNK_SAMPLES / FB_SUMMARY_SAMPLES];
  guint n = 0;

  for (guint i = 0; i < n_samples; i++)
    {
      FbSummary next = fb_summary_of (&samples[i]);

      if (i % FB_SUMMARY_SAMPLES == 0)
        summaries[n++] = next;
      else
        fb_summary_join (&summaries[n - 1], &next);
    }
  return g_bytes_new (summaries, n * sizeof (FbSummary));
}

guint
fb_unpack_summaries (const guint8 *data, gsize size, FbSummary *summaries)
{
  gsize n = size / sizeof (FbSummary);

  if (n == 0 || n > FB_CHUNK_SAMPLES / FB_SUMMARY_SAMPLES || size % sizeof (FbSummary) != 0)
    return 0;
  memcpy (summaries, data, size);
  for (const FbSummary *summary = summaries; summary < summaries + n; summary++)
    if (summary->first_us < 0 || summary->last_us < summary->first_us || summary->last_us > FB_MAX_TIME_US ||
        summary->bad_us < 0 || summary->bad_us > summary->last_us - summary->first_us)
      return 0;
  return (guint) n;
}
