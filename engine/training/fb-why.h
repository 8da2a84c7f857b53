/* Why?: the chain of causes that made a signal change. See docs/why.md. */
#pragma once

#include "engine/training/fb-why-tape.h"

#define FB_WHY_MAX_SIGNALS 60
#define FB_WHY_MAX_DEPTH 24
#define FB_WHY_MAX_CANDIDATES 12

typedef enum
{
  /* Signals. */
  FB_WHY_CHANGE,  /* it went from `before` to `after` */
  FB_WHY_ALARM,   /* it came; `after` is whether it is still active */
  FB_WHY_PROCESS, /* a continuous value, at which the chain ends */
  FB_WHY_STEADY,  /* it has been `after` ever since `time_us`, which is as far back as was searched */
  FB_WHY_REPEAT,  /* a change that is explained higher up, or comes round again in a loop */

  /* What was done to the run. The text is its command. */
  FB_WHY_ACTION,
  FB_WHY_UPSET,     /* an override or a malfunction; `before` is the true value, or NAN */
  FB_WHY_UPSET_END, /* it was released or cleared, or ran out */
  FB_WHY_EDIT,

  /* Other ends of a chain. */
  FB_WHY_ITSELF,  /* no input led to it: the block's own time or state did */
  FB_WHY_UNKNOWN, /* the block does not do that when it is run alone */
  FB_WHY_START,   /* it is the first value of the run */
  FB_WHY_MORE,    /* `after` more inputs changed at that moment, and were not examined */
  FB_WHY_CUT,     /* the chain is too long, or took too long to find */
} FbWhyKind;

typedef struct
{
  FbWhyKind kind;
  guint depth;           /* its causes follow it, one deeper; of a candidate, how many blocks away it is */
  gboolean is_condition; /* it did not bring on its effect, but that would not have come without it */
  gint64 time_us;
  double before, after;
  FbType type;
  FbId block; /* the module that writes it, or else the item itself */

  /* Never NULL, but they may be empty. */
  char *tag, *desc, *unit;
  char *text;  /* of a signal, its block: the name, the algorithm and the settings */
  char *label; /* of a signal, the port that reads it, unless that is just `in`; else its named malfunction */
} FbWhyLink;

typedef struct
{
  gint64 now_us;
  GArray *links;      /* of FbWhyLink; the first is what was asked about */
  GArray *candidates; /* the same: nearest first, and then latest */
  guint n_more_candidates;
} FbWhy;

/* Explains the last change of @subject, or the last coming of an alarm. Returns NULL if the model has no such
 * thing, or the tape is cancelled. */
FbWhy *fb_why_explain (FbTape *tape, FbRef subject, GError **error);
void fb_why_free (FbWhy *self);

#define FB_WHY_LINK_TYPE "(uubxdduusssss)"
#define FB_WHY_TYPE "(xa" FB_WHY_LINK_TYPE "a" FB_WHY_LINK_TYPE "u)"

/* Returns: (transfer floating). */
GVariant *fb_why_encode (const FbWhy *self);
FbWhy *fb_why_decode (GVariant *variant);

static inline gboolean
fb_why_link_is_signal (const FbWhyLink *self)
{
  return self->kind < FB_WHY_ACTION;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FbWhy, fb_why_free)
