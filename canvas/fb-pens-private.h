/* What fb-pens.c, which keeps the set of pens and their live samples, shares with fb-pens-past.c. */
#pragma once

#include "canvas/fb-pens.h"

typedef struct
{
  int count;
  FbRef variables[FB_MAX_PENS];
  FbRef writers[FB_MAX_PENS];
  gint64 steps_us[FB_MAX_PENS]; /* of the writer; 1 if there is none */
  FbPen *pens[FB_MAX_PENS];
  FbPen *live[FB_MAX_PENS]; /* all that the watch has given, for what the history lacks */
} FbPenSet;

typedef struct
{
  gint64 from_us, to_us;
  double column_us;
  gboolean is_record; /* it is the history alone, whatever the plant's time */
} FbStretch;

struct FbPens
{
  FbSession *session; /* kept alive by the watch */
  FbWatch *watch;
  FbPensFunc changed;
  gpointer user_data;
  FbId trend;
  FbPenSet set;
  gint64 now_us;
  guint present_branch;

  /* What is wanted. */
  guint branch; /* or 0 */
  gboolean follows;
  gint64 from_us, span_us;
  int n_columns;

  /* What the pens have. While `to_us` is G_MAXINT64, live samples are added to them. */
  FbStretch held;
  gboolean is_void; /* they may lack any of it */
  gboolean is_worn; /* samples were lost, or so many have come that the past is growing coarse */
  int n_added;

  FbStretch asked;
  GCancellable *asking;
  guint timer;
};

gboolean fb_pens_want_record (const FbPens *self);

/* Asks the history, now or soon, if the pens lack something. */
void fb_pens_fill (FbPens *self);

/* Gives up the question under way, and asks afresh. */
void fb_pens_refill (FbPens *self);
void fb_pens_stop_filling (FbPens *self);

/* In a frozen plant, a pen with no past starts with the present value. */
void fb_pens_show_present (FbPens *self);
