#include "canvas/fb-arrange.h"

#include <stdlib.h>

typedef struct
{
  double start, length;
  guint index;
} Span;

static int
compare_middles (const void *a, const void *b)
{
  const Span *one = a, *other = b;
  double ahead = (one->start + one->length / 2) - (other->start + other->length / 2);

  return ahead != 0 ? (ahead > 0) - (ahead < 0) : (one->index > other->index) - (one->index < other->index);
}

void
fb_arrange (const FbRect *boxes, guint n_boxes, FbArrangement arrangement, gboolean upright, FbPoint *shifts)
{
  g_autofree Span *spans = g_new (Span, n_boxes);
  double low = INFINITY, high = -INFINITY, filled = 0, next, gap;

  if (n_boxes == 0)
    return;

  for (guint i = 0; i < n_boxes; i++)
    {
      spans[i] = upright ? (Span){ boxes[i].y, boxes[i].height, i } : (Span){ boxes[i].x, boxes[i].width, i };
      low = MIN (low, spans[i].start);
      high = MAX (high, spans[i].start + spans[i].length);
      filled += spans[i].length;
    }
  qsort (spans, n_boxes, sizeof (Span), compare_middles);
  gap = (high - low - filled) / MAX (n_boxes - 1, 1);
  next = low;

  for (const Span *span = spans; span < spans + n_boxes; span++)
    {
      const double starts[] = {
        [FB_ARRANGE_START] = low,
        [FB_ARRANGE_MIDDLE] = fb_snap ((low + high) / 2) - span->length / 2,
        [FB_ARRANGE_END] = high - span->length,
        [FB_ARRANGE_SPREAD] = next,
      };
      double shift = fb_snap (starts[arrangement] - span->start);

      shifts[span->index] = upright ? (FbPoint){ 0, shift } : (FbPoint){ shift, 0 };
      next += span->length + gap;
    }
}
