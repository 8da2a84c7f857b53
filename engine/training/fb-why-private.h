#pragma once

#include "engine/training/fb-why.h"

#define FB_WHY_MAX_CAUSES 6 /* of one change, and as many conditions */

/* A change of one variable. */
typedef struct
{
  FbRef variable; /* from fb_why_find_holder() */
  gint64 time_us;
  double before, after;
} FbShift;

typedef struct
{
  FbTape *tape;
  FbWhy *why;
  GArray *seen;  /* of FbShift: those that are explained */
  GArray *seeds; /* of FbShift: where to look for candidates */
  FbShift path[FB_WHY_MAX_DEPTH + 1];
} FbWhySearch;

/* ---- fb-why-deeds.c. Each adds a link at @depth, if it finds such a cause. ---- */

gboolean fb_why_blame_upset (FbWhySearch *self, FbShift shift, guint depth);
gboolean fb_why_blame_end_of_upset (FbWhySearch *self, FbShift shift, guint depth);
gboolean fb_why_blame_write (FbWhySearch *self, FbShift shift, guint depth);
gboolean fb_why_blame_edit (FbWhySearch *self, FbId item, gint64 after_us, gint64 to_us, guint depth);

/* ---- fb-why-blame.c ---- */

typedef struct
{
  int port;
  gboolean is_condition; /* then it only stood at `after` at that time */
  FbShift shift;
} FbCulprit;

typedef enum
{
  FB_BLAME_INPUTS,
  FB_BLAME_ITSELF,
  FB_BLAME_OUTSIDE, /* the module alone does not do that */
  FB_BLAME_UNKNOWN, /* the tape is spent */
} FbVerdict;

typedef struct
{
  FbVerdict verdict;
  gint64 since_us; /* how far back it looked */
  FbCulprit culprits[2 * FB_WHY_MAX_CAUSES];
  guint n_culprits, n_untried;
} FbBlame;

/* Which inputs of @module, which is no equipment, made @shift of its port @output. */
FbBlame fb_why_blame (FbTape *tape, const FbItem *module, int output, FbShift shift);

/* ---- fb-why-upstream.c ---- */

/* Lists what was done upstream of each of @seeds, of FbShift, before its time, and is not in the chain. */
void fb_why_list_candidates (FbWhy *self, FbTape *tape, const GArray *seeds);

/* ---- fb-why-links.c ---- */

FbWhy *fb_why_new (gint64 now_us);

/* The one name by which a value is known here, whichever port or tag it is read through. */
FbRef fb_why_find_holder (const FbModel *model, FbRef variable);

/* The module that computes @variable, or NULL. @port may be NULL. */
const FbItem *fb_why_find_writer (const FbModel *model, FbRef variable, int *port);

/* How long before a change of it is seen, that may have been made. */
gint64 fb_why_get_step_us (const FbModel *model, FbRef variable);

/* These append a link, and return it. The first takes NULL for @tape if the link names nothing. */
FbWhyLink *fb_why_add_link (GArray *links, FbWhyKind kind, guint depth, FbTape *tape, FbShift shift);
FbWhyLink *fb_why_add_deed (GArray *links, guint depth, FbTape *tape, const FbDeed *deed);
FbWhyLink *fb_why_add_edit (GArray *links, guint depth, FbTape *tape, const FbTapeEdit *edit);

/* When it took effect. */
gint64 fb_why_get_onset_us (const FbDeed *deed);

void fb_why_set_text (char **field, const char *text);
